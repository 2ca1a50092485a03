import { cookies } from "next/headers";

export async function signIn(token: string) {
  const jar = await cookies();
  jar.set("auth-token", token, { httpOnly: true, path: "/" }); // expect: weak-cookie
}
