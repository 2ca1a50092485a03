import { execFile } from "node:child_process";
const programs = { pdf: "pdftotext", image: "tesseract" };
app.post("/read", (req, res) => execFile(programs[req.body.kind], ["-"]));
