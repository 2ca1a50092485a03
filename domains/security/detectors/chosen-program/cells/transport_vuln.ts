import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
app.post("/connect", (req, res) => {
  connect(new StdioClientTransport({ command: req.body.command, args: [] })); // expect: chosen-program
});
