export async function receive(req, res) {
  await ship(req.body);
}
