router.post("/", requireRole("editor"), create);
router.patch("/:id", update); // expect: missing-guard
router.delete("/:id", requireRole("editor"), remove);
