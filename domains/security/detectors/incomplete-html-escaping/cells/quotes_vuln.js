function escapeHtml(text) {
  return text.replace(/&/g, "&amp;").replace(/</g, "&lt;"); // expect: incomplete-html-escaping
}
