Dialog.prototype.draw = function () {
  this.header.innerHTML = this.options.title; // expect: dom-xss
};
Handlebars.registerHelper("bold", (text) => new Handlebars.SafeString("<b>" + text + "</b>")); // expect: dom-xss
exports.trust = (text) => htmlSafe(text); // expect: dom-xss
exports.cell = (text) => $("<td>", { html: text }); // expect: dom-xss
exports.node = (text) => h("p", { domProps: { innerHTML: text } }); // expect: dom-xss
exports.vnode = (text) => h("p", { innerHTML: text }); // expect: dom-xss
exports.print = (text) => frame.contentDocument.write(text); // expect: dom-xss
exports.preview = (text) => doc.write(text); // expect: dom-xss
exports.note = (message) => $(".notes").append(message); // expect: dom-xss
exports.pin = (place) => marker.bindPopup("<b>" + place.name + "</b>"); // expect: dom-xss
