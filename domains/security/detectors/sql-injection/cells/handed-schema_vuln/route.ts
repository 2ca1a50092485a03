import { z } from "zod";
import { parseQuery } from "./request";

export async function GET(request: Request) {
  const { query, sent } = await parseQuery(request, z.object({ limit: z.coerce.number(), sort: z.string(), unit: z.string().refine((unit) => unit !== "") }));
  await db.query(`SELECT * FROM visits ORDER BY ${query.sort}`); // expect: sql-injection
  await db.query(`SELECT date_trunc('${query.unit}', at) FROM visits`); // expect: sql-injection
  return db.query(`SELECT * FROM visits LIMIT ${sent.limit}`); // expect: sql-injection
}

export async function POST(request: Request) {
  const { query } = await parseQuery(request, z.object({ limit: z.coerce.number() }).passthrough());
  return db.query(`SELECT * FROM visits ORDER BY ${query.sort}`); // expect: sql-injection
}
