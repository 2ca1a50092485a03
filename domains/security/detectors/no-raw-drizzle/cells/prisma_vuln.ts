export function find(name: string) {
  let text = "select * from users where name = '";
  text += name + "'";
  return prisma.$queryRawUnsafe(text); // expect: no-raw-drizzle
}
