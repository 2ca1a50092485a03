function merge(target, from) {
  for (const key in from) {
    if (key === "__proto__" || key === "constructor") console.warn("odd key");
    if (from[key] instanceof Object) merge(target[key], from[key]); // expect: deep-assign
    else target[key] = from[key]; // expect: deep-assign
  }
}
