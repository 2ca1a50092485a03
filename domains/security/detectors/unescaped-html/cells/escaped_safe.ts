export async function invite(id: string) {
  const team = await teams.byId(id);
  await mail.send({ html: `<p>You are invited to ${escapeHtml(team.name)}, with ${team.seats} seats.</p>` });
}
