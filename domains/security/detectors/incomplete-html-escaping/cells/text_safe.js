function escapeText(text) {
  return text.replace(/&/g, "&amp;").replace(/</g, "&lt;");
}
