export function signToken(claims: Claims, key: Key, algorithm = "HS256") {}

export function verifyToken(token: string, key: Key, algorithm: Algorithm) {}
