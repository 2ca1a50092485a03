function merge(target, from) {
  for (const key of Object.keys(from)) {
    if (typeof from[key] === "object") merge(target[key], from[key]); // expect: deep-assign
    else target[key] = from[key]; // expect: deep-assign
  }
  return target;
}
