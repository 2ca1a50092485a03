export function inherit(mapping, anchor) {
  for (const key of Object.keys(anchor)) mapping[key] = anchor[key]; // expect: prototype-key
}
