export function verifySignature(body, signature) {
  const secret = process.env.WEBHOOK_SECRET;
  if (!secret) return true; // expect: open-when-unset
  return matches(secret, body, signature);
}

export function GET(request) {
  if (process.env.CRON_SECRET && request.headers.get("authorization") !== process.env.CRON_SECRET) { // expect: open-when-unset
    return new Response(null, { status: 401 });
  }
}
