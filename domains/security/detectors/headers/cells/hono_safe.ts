import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";

const options = { contentSecurityPolicy: { defaultSrc: ["'self'"] }, permissionsPolicy: { camera: [] } };

export default new Hono().use(secureHeaders(options));
