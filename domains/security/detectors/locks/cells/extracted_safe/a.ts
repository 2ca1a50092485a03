import escapeHtml from "escape-html";
const bold = (text) => "<b>" + escapeHtml(text);
export function greet(request, response) {
  if (!request.query.who) return response.send("Hello");
  response.send(bold(request.query.who));
}
