import { Pool } from "pg";

const pool = new Pool();

export function findOrders(city: string) {
  return pool.query(`select * from orders where city = '${city}'`);
}
