exports.merge = function (target, source) {
  const work = [[target, source]];
  while (work.length) {
    const [into, from] = work.pop();
    for (const key in from) {
      if (isObject(from[key])) work.push([into[key], from[key]]); // expect: deep-assign
      else into[key] = from[key]; // expect: deep-assign
    }
  }
};
