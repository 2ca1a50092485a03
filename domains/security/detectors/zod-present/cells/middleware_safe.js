app.post("/notes", validate(noteSchema), (req, res) => res.json(notes.create(req.body)));
fastify.post("/tags", { schema: { body: tagSchema } }, (request) => tags.create(request.body));
