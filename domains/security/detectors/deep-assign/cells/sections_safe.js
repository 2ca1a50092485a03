const table = Object.create(null);

exports.setOption = function (section, name, value) {
  table[section][name] = value;
};

exports.paint = function (grid, row, column, colour) {
  grid[row][column] = colour;
};
