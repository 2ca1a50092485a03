const fs = require("fs");
app.post("/logo", upload.single("logo"), (req, res) => fs.writeFileSync(`public/${id()}.png`, req.file.buffer));
