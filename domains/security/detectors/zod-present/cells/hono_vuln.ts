app.put("/limits", async (c) => {
  const body = await c.req.json(); // expect: zod-present
  return c.json(await setLimit(parseInt(body.limit), JSON.parse(body.extra)));
});
