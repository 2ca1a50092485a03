import { sql } from "drizzle-orm";

export const find = (name: string) => db.execute(sql`select * from users where name = ${name}`);
export const count = (name: string) => prisma.$queryRaw`select count(*) from users where name = ${name}`;
