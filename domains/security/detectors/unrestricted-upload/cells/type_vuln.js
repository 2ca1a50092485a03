app.post("/logo", upload.single("logo"), async (req, res) => {
  await s3.send(new PutObjectCommand({ Key: id(), Body: req.file.buffer, ContentType: req.file.mimetype })); // expect: unrestricted-upload
});
