app.post("/run", (req, res) => {
  Bun.spawn(["sh", "-c", req.body.line]); // expect: shell-injection
  container.exec({ Cmd: ["/bin/bash", "-c", req.body.line] }); // expect: shell-injection
  Bun.spawn(["git", "log", req.body.line]);
  container.exec({ Cmd: ["sh", "-c", 'cat "$1"', "sh", req.body.line] });
});
