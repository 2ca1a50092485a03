import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";

export default new Hono().use(secureHeaders());
