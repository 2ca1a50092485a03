views.get("/", async (ctx) => {
  ctx.body = await sql`select * from view where team_id = ${ctx.state.teamId}`;
});

views.delete("/:id", async (ctx) => {
  await sql`delete from view where id = ${ctx.params.id}`; // expect: idor
});
