const HOSTS = ["images.example.com"];

app.get("/host", async (req, res) => {
  const image = req.query.image;
  if (new URL(image).hostname !== "images.example.com") return res.sendStatus(400);
  await fetch(image);
});

app.get("/hosts", async (req, res) => {
  const image = req.query.image;
  if (!HOSTS.includes(new URL(image).hostname)) return res.sendStatus(400);
  await fetch(image);
});

app.get("/domain", async (req, res) => {
  const image = req.query.image;
  if (!new URL(image).hostname.endsWith(".example.com")) return res.sendStatus(400);
  await fetch(image);
});

app.get("/start", async (req, res) => {
  const image = req.query.image;
  if (!image.startsWith("https://images.example.com/")) return res.sendStatus(400);
  await fetch(image);
});

app.get("/named", async (req, res) => {
  const image = req.query.image;
  if (!isAllowedUrl(image)) return res.sendStatus(400);
  await fetch(image);
});

app.get("/private", async (req, res) => {
  const image = req.query.image;
  if (isPrivateAddress(image)) return res.sendStatus(400);
  await fetch(image);
});
