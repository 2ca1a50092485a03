const fs = require("fs"), path = require("path");
app.post("/logo", upload.single("logo"), (req, res) => {
  fs.writeFileSync(`public/${id()}${path.extname(req.file.originalname)}`, req.file.buffer); // expect: unrestricted-upload
});
