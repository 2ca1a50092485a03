import { html } from "lit";
export async function row(id: string) {
  const team = await teams.byId(id);
  return html`<td class="name">${team.name}</td>`;
}
