Dialog.prototype.draw = function () {
  this.body.innerHTML = this.options.template;
};
exports.mount = (child) => $(".notes").append(child);
exports.remember = (text) => editor.setContent(text);
preview.innerHTML = DOMPurify.sanitize(require("marked").parse(draft()));
fetch("/partial").then(async (res) => (panel.innerHTML = await res.text()));
