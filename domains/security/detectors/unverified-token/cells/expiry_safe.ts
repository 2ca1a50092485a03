import { decodeJwt } from "jose";

export const isStale = (token: string) => decodeJwt(token).exp < Date.now() / 1000;
