import { sql as query } from "drizzle-orm";

export const order = (column: string) => query.raw(`order by ${column}`); // expect: no-raw-drizzle
