app.delete("/orders/:id", requireAuth, async (req, res) => {
  canDelete(req.user, req.params.id);
  await Order.findByIdAndDelete(req.params.id); // expect: idor
  res.sendStatus(204);
});
