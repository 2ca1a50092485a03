export function invite(email) {
  const token = secureRandom().toString(36).slice(2) + secureRandom().toString(36).slice(2);
  return { email, token, delay: Math.random() * 100 };
}

function secureRandom() {
  const bits = new DataView(globalThis.crypto.getRandomValues(new Uint8Array(8)).buffer);
  return ((bits.getUint32(0) >>> 11) * 2 ** 32 + bits.getUint32(4)) / 2 ** 53;
}
