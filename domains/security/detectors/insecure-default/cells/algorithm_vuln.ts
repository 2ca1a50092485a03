export function verifyToken(token: string, key: Key, options: Options = {}) {
  const algorithm = options.algorithm ?? "HS256"; // expect: insecure-default
  return check(token, key, algorithm);
}
