exports.fileName = function (name) {
  while (/\W/.test(name)) name = name.replace(/\W/, "");
  return name;
};
