export const rename = (id: number, title: string) => prisma.$executeRawUnsafe(`UPDATE books SET title = '${title}' WHERE id = ${id}`);
export const titled = (title: string) => knex("books").whereRaw(`lower(title) = '${title}'`);
export const count = (table: string) => prisma.$queryRawUnsafe(`SELECT count(*) FROM ${table}`);
