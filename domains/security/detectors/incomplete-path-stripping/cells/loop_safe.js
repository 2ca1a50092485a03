exports.clean = function (name) {
  while (name.includes("../")) name = name.replace("../", "");
  return name;
};
