function write(object, keys, last, value) {
  for (const key of keys) object = object[key];
  object[last] = value;
}

exports.set = function (object, path, last, value) {
  const keys = path.split(".").filter((key) => key !== "__proto__" && key !== "constructor");
  write(object, keys, last, value);
};
