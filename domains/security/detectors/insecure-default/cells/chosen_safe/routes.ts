import { openSession } from "./session";

openSession(user, { enforce2fa: false });
openSession(user, { ...settings });
