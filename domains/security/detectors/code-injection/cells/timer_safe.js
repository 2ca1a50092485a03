exports.later = (callback, name) => {
  setTimeout(callback, 10);
  setTimeout(() => show("hello " + name), 10);
};
