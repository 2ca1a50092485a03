app.get("/uploads/:id", async (request, reply) => {
  const upload = await uploads.byId(request.params.id);
  return reply.type(upload.mimetype).send(upload.bytes); // expect: served-type
});
