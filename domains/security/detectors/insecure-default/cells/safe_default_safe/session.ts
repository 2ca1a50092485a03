export function openSession(user: User, { enforce2fa = true, verbose = false } = {}) {}
