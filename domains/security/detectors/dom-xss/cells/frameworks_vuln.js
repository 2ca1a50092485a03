exports.element = (text) => angular.element("<p>" + text + "</p>"); // expect: dom-xss
exports.compile = (text) => $compile("<p>" + text + "</p>"); // expect: dom-xss
exports.mount = (text) => new Vue({ template: "<p>" + text + "</p>" }); // expect: dom-xss
exports.render = (text) => renderer.setProperty(host, "innerHTML", text); // expect: dom-xss
caption.innerHTML = picture.alt; // expect: dom-xss
caption.innerHTML = link.prop("title"); // expect: dom-xss
