exports.setOption = function (table, section, name, value) {
  table[section][name] = value; // expect: deep-assign
};

exports.parse = function (lines, table) {
  for (const line of lines) {
    const [section, name, value] = line.split(",");
    table[section][name] = value; // expect: deep-assign
  }
};
