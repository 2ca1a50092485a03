import { sql } from "drizzle-orm";

const COLUMNS = { name: "u.name", age: "u.age" } as const;
export const order = (by: "name" | "age", down: boolean) => sql.raw(`${COLUMNS[by]} ${down ? "desc" : "asc"}`);
