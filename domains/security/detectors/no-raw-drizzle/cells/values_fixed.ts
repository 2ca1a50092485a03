export const rename = (id: number, title: string) => prisma.$executeRaw`UPDATE books SET title = ${String(title)} WHERE id = ${Number(id)}`;
export const titled = (title: string) => knex("books").whereRaw("lower(title) = ?", [String(title)]);
export const count = (table: string) => prisma.$queryRawUnsafe(`SELECT count(*) FROM ${table}`);
