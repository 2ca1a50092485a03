import { NextResponse } from "next/server";

export function middleware() {
  const nonce = crypto.randomUUID();
  const response = NextResponse.next({
    headers: new Headers([["Permissions-Policy", "camera=()"]]),
  });
  response.headers.set("Content-Security-Policy", `script-src 'nonce-${nonce}'; frame-ancestors 'none'`);
  console.log("Referrer-Policy", response.headers.get("Referrer-Policy"));
  const fixed = { "Strict-Transport-Security": "max-age=63072000", "X-Content-Type-Options": "nosniff" };
  for (const [name, value] of Object.entries(fixed)) response.headers.set(name, value);
  return response;
}
