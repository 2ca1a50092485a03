router.get("/", list);
router.post("/", requireAuth, create);
router.delete("/:id", requireAuth, remove);
