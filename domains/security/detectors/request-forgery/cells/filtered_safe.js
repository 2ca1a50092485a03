const axios = require("axios");

app.post("/0", async (req, res) => {
  const given = req.body.given;
  await axios.get(given, { httpAgent: useAgent(given), httpsAgent: useAgent(given) });
});
app.post("/1", async (req, res) => {
  const given = req.body.given;
  await fetch(given, { dispatcher: safeDispatcher });
});
app.post("/2", async (req, res) => {
  const given = req.body.given;
  const { address } = await dns.lookup(new URL(given).hostname);
  if (ipaddr.parse(address).range() !== "unicast") return;
  await fetch(given);
});
app.post("/3", async (req, res) => {
  const given = req.body.given;
  if (!HOSTS.some((host) => new URL(given).hostname === host)) return;
  await fetch(given);
});
