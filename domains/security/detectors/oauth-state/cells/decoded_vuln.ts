export async function GET(request: Request) {
  const query = new URL(request.url).searchParams;
  const { teamId } = JSON.parse(atob(query.get("state")));
  const body = new URLSearchParams({ grant_type: "authorization_code", code: query.get("code") });
  const answer = await fetch(endpoint, { method: "POST", body }); // expect: oauth-state
  await install(teamId, await answer.json());
}
