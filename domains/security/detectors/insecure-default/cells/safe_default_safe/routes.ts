import { openSession } from "./session";

openSession(user);
