import helmet from "@fastify/helmet";
import fastify from "fastify";

export const app = fastify();
app.register(helmet, { global: true });
app.addHook("onSend", async (_, reply) => reply.header("Permissions-Policy", "camera=()"));
