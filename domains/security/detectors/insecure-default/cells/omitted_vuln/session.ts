export function openSession(user: User, options: { enforce2fa?: boolean } = {}) {
  const enforce = options.enforce2fa ?? false;
  if (enforce && !user.passedSecondFactor) throw new Error("second factor needed");
}
