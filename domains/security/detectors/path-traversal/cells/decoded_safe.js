app.use((req) => {
  const name = decodeURIComponent(req.url);
  if (name.includes("..")) return;
  fs.readFile(path.join(ROOT, name));
});
