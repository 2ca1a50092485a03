import { z } from "zod";

const paging = z.object({ page: z.coerce.number() });
const filter = paging.extend({ direction: z.enum(["asc", "desc"]).default("asc"), city: z.string() });

export async function POST(request: Request) {
  const { page, direction } = filter.parse(await request.json());
  await prisma.$queryRawUnsafe(`select * from orders order by id ${direction} offset ${page}`);
}
