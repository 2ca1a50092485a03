app.get("/files/*", (req, res) => {
  const root = path.resolve(process.env.UPLOADS);
  const file = path.resolve(root, req.params[0]);
  if (file !== root && !file.startsWith(root + path.sep)) return res.sendStatus(404);
  fs.createReadStream(file).pipe(res);
});
