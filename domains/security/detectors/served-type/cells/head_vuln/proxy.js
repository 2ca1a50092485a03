http.createServer(async (req, res) => {
  const picture = await fetch(await logoUrl());
  res.writeHead(200, { "content-type": picture.headers.get("content-type") }); // expect: served-type
  res.end(await picture.bytes());
});
