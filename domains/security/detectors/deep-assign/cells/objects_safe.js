function merge(target, from) {
  for (const key in from) {
    if (key === "__proto__") continue;
    if (typeof target[key] === "object") merge(target[key], from[key]);
    else target[key] = from[key];
  }
}
