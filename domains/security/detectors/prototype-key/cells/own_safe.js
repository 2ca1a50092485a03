export function revive(data) {
  for (const key in data) data[key] = revive(data[key]);
  return data;
}
