Renderer.prototype.link = function (href, text) {
  return '<a href="' + href + '">' + escape(text) + "</a>"; // expect: unescaped-attribute
};
