import { initTRPC } from "@trpc/server";
import { z } from "zod";
import { readNote, readPage } from "./files";

const t = initTRPC.create();
const query = z.object({ title: z.string() }).extend({ page: z.number() });

export const router = t.router({
  note: t.procedure.input(query).query(({ input }) => readNote(input)),
  page: t.procedure.input(query).query(({ input }) => readPage(input)),
});
