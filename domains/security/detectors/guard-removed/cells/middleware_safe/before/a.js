router.post("/", compression(), requireAuth, create);
