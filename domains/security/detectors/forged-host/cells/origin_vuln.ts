export async function POST(request: Request) {
  const origin = request.headers.get("origin");
  const token = await issue(await request.json());
  await mail(`${origin}/account/recover/${token}`); // expect: forged-host
}
