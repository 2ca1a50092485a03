import { parseWithZod } from "@conform-to/zod";
import { redirect, type ActionFunctionArgs } from "react-router";
import { z } from "zod";

export async function action({ request }: ActionFunctionArgs) {
  const form = parseWithZod(await request.formData(), { schema: z.object({ back: z.string() }) });
  return redirect(form.value.back); // expect: open-redirect
}
