app.get("/files/:id", async (req, res) => {
  const file = await files.byId(req.params.id);
  res.setHeader("Content-Type", file.mimeType); // expect: served-type
  res.send(file.bytes);
});
export async function GET() {
  const upstream = await fetch(await avatarUrl());
  const type = upstream.headers.get("content-type") ?? "image/png";
  return new Response(upstream.body, { headers: { "Content-Type": type } }); // expect: served-type
}
