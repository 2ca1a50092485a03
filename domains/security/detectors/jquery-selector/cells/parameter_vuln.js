$.fn.menu = function (given) {
  $(given.appendTo).append(this); // expect: jquery-selector
};
