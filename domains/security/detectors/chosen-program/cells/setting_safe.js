import { spawn } from "node:child_process";
app.post("/convert", (req, res) => spawn(process.env.FFMPEG ?? "ffmpeg", ["-i", "pipe:0"]));
