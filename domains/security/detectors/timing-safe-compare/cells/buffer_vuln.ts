export function isSigned(body, sent, key) {
  return createHmac("sha256", key).update(body).digest().equals(sent); // expect: timing-safe-compare
}

export const isKnown = (req, apiKeys) => apiKeys.includes(req.headers["x-api-key"]); // expect: timing-safe-compare
