export const digit = () => crypto.getRandomValues(new Uint32Array(1))[0] % 10;
export const checksum = (bytes) => bytes[0] % 10;
