function combine() {
  const list = [].slice.call(arguments);
  const into = list.shift();
  for (const from of list) each(from, copyOne, into);
  return into;
}

function copyOne(value, name) {
  if (value instanceof Object) combine(this[name], value); // expect: deep-assign
  else Object.assign(this, { [name]: value }); // expect: deep-assign
}
