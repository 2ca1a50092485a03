const settings = z.object({ JWT_SECRET: z.string().default("change-me") }); // expect: default-secret
JwtModule.register({ secret: "change-me" }); // expect: default-secret
tokens.sign(claims, { secret: "change-me" }); // expect: default-secret
app.use(jwt({ secret: "change-me" })); // expect: default-secret
app.use(expressjwt({ secret: "change-me" })); // expect: default-secret
new Strategy({ secretOrKey: "change-me" }); // expect: default-secret
jwtVerify(token, new TextEncoder().encode("change-me")); // expect: default-secret
new SignJWT(claims).sign(new TextEncoder().encode("change-me")); // expect: default-secret
CryptoJS.AES.encrypt(text, "change-me"); // expect: default-secret
