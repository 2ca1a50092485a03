export async function handleGithubEvent(request: Request) {
  const event = await request.json(); // expect: webhook-unverified
  await deploy(event.ref);
}
