eval(button.getAttribute("data-action")); // expect: code-injection
eval("(" + xhr.responseText + ")"); // expect: code-injection
Table.prototype.sort = function () {
  return new Function("row", "return row." + this.options.key); // expect: code-injection
};
