router.post("/", requireAuth, create);
