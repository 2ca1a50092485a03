export const provider = Credentials({
  async authorize(credentials) { // expect: unthrottled-login
    const user = await findUser(credentials.email);
    return (await verifyPassword(credentials.password, user.hash)) ? user : null;
  },
});
