export function revive(data) {
  const result = {};
  for (const key in data) if (key !== "__proto__") result[key] = revive(data[key]);
  return result;
}

export function deserialize(data) {
  const result = Object.create(null);
  for (const key in data) result[key] = deserialize(data[key]);
  return result;
}
