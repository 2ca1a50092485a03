import { decodeJwt, jwtVerify } from "jose";

export function claims(token: string) {
  const { iss } = decodeJwt(token);
  return jwtVerify(token, keysOf(iss));
}
