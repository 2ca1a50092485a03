exports.link = function (href, title) {
  title = escape(title);
  return '<a href="' + escape(href) + '" title="' + title + '">';
};
exports.image = (token, width) => `<img alt="${escape(token.text)}" class="${token.kind}">`;
exports.tagged = (token) => html`<img alt="${token.text}">`;
