exports.setOption = function (table, section, name, value) {
  table[section][name] = value;
};
