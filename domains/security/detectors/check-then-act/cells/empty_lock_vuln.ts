export async function spend(id: string) {
  await mutex.runExclusive(() => {});
  const user = await getUser(id);
  if (user.credits <= 0) return;
  await updateUser(id, { credits: user.credits - 1 }); // expect: check-then-act
}
