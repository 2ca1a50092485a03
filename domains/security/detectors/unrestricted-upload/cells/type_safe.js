app.post("/logo", upload.single("logo"), async (req, res) => {
  if (!IMAGE_TYPES.has(req.file.mimetype)) return res.sendStatus(415);
  await s3.send(new PutObjectCommand({ Key: id(), ContentType: req.file.mimetype }));
});
