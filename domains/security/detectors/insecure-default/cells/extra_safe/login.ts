import { openSession } from "./session";

openSession(user); // no caller passes the option, and no default is written
