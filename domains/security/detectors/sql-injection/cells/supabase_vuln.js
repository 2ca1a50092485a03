app.get("/notes", async (req, res) => {
  await supabase.from("notes").select("*").or(`title.eq.${req.query.title},open.eq.true`); // expect: sql-injection
  await supabase.from("notes").select("*").eq("title", req.query.title).or("open.eq.true,draft.eq.false");
});
