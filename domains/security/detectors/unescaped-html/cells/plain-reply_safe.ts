app.get("/text", (req: FastifyRequest, reply: FastifyReply) => reply.send(`<b>${req.query.name}</b>`));
