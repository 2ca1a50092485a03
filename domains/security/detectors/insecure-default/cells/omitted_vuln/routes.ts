import { openSession } from "./index";

export const byPassword = (user: User) => openSession(user, { enforce2fa: true });
export const byMagicLink = (user: User) => openSession(user); // expect: insecure-default
