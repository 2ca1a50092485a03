import { execa } from "execa";
const version = (program: string) => execa(program, ["--version"]); // expect: chosen-program
app.post("/probe", async (req, res) => res.json(await version(req.body.binary)));
