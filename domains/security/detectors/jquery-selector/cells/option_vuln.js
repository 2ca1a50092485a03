Tooltip.prototype.show = function () {
  this.tip.appendTo($(this.options.container)); // expect: jquery-selector
};
