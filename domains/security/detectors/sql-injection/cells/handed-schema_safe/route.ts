import { z } from "zod";
import { parseQuery } from "./request";

const UNITS = ["day", "month"];
const paged = (shape) => z.object({ page: z.coerce.number(), ...shape });

export async function GET(request: Request) {
  const { query } = await parseQuery(request, paged({ limit: z.coerce.number(), unit: z.string().refine((unit) => UNITS.includes(unit)) }));
  await db.query(`SELECT * FROM visits LIMIT ${query.limit} OFFSET ${query.page}`);
  await db.query(`SELECT date_trunc('${query.unit}', at) FROM visits`);
  return db.query(`SELECT * FROM visits ORDER BY ${query.unlisted}`);
}
