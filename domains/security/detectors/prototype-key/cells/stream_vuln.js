export function decodeMap(reader, size) {
  const map = {};
  while (size--) {
    const key = reader.readString();
    map[key] = reader.readValue(); // expect: prototype-key
  }
  return map;
}
