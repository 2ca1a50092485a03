function trim(object) {
  for (const key in object) {
    if (typeof object[key] === "object") trim(object[key]);
    else object[key] = String(object[key]).trim();
  }
}

function merged(base, from) {
  const copy = { ...base };
  for (const key in from) copy[key] = merged(base[key], from[key]);
  return copy;
}

function fill(grid, depth, key, value) {
  for (let i = 0; i < depth; i++) grid = grid[i];
  grid[key] = value;
}
