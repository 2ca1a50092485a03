export function openSession(user: User, { enforce2fa = false } = {}) {}
