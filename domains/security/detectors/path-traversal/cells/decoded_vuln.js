app.use((req) => {
  if (req.url.includes("..")) return;
  fs.readFile(path.join(ROOT, decodeURIComponent(req.url))); // expect: path-traversal
});
