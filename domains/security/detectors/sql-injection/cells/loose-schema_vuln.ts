import { z } from "zod";

const filter = z.object({ page: z.number(), direction: z.string().default("asc") });

export const list = procedure.input(filter).query(({ input }) => {
  return prisma.$queryRawUnsafe(`select * from orders order by id ${input.direction}`); // expect: sql-injection
});
