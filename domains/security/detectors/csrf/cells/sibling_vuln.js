router.post("/email", csrfProtection, (req, res) => setEmail(req.session.userId, req.body.email));
router.post("/phone", (req, res) => setPhone(req.session.userId, req.body.phone)); // expect: csrf
