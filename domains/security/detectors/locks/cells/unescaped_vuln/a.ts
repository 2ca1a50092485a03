import escapeHtml from "escape-html";
export function greet(request, response) {
  if (!request.query.who) return response.send("Hello");
  response.send("<b>" + request.query.who); // expect: locks
}
