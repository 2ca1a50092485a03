const fs = require("fs"), path = require("path");
app.post("/logo", upload.single("logo"), (req, res) => {
  const extension = path.extname(req.file.originalname);
  if (![".png", ".jpg"].includes(extension)) return res.sendStatus(415);
  fs.writeFileSync(`public/${id()}${extension}`, req.file.buffer);
});
