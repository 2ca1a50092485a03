exports.option = function (item) {
  return "<option" + ' value="' + item.value + '"></option>'; // expect: unescaped-attribute
};
