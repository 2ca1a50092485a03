export function revive(data) {
  const result = {};
  for (const key in data) result[key] = revive(data[key]); // expect: prototype-key
  return result;
}
