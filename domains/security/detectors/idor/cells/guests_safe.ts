async function redirectIfLoggedIn({ next }) {
  if (await getSession()) throw new Error("Forbidden");
  return next();
}

export const sendCode = actionClient.use(redirectIfLoggedIn).action(async ({ parsedInput }) => {
  await prisma.loginCode.deleteMany({ where: { email: parsedInput.email } });
});
