const fs = require("fs"), path = require("path");
app.post("/logo", upload.single("logo"), (req, res) => {
  fs.writeFileSync("public/" + path.basename(req.file.originalname), req.file.buffer); // expect: unrestricted-upload
});
