router.post("/login", signIn);
router.use(requireAuth);
router.post("/", create);
router.patch("/:id", update);
router.delete("/:id", remove);
