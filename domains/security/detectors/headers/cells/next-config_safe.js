const FRAMES = "x-frame-options";
const security = [
  { key: "Content-Security-Policy", value: "default-src 'self'" },
  { key: "Strict-Transport-Security", value: "max-age=63072000" },
  { key: "X-Content-Type-Options", value: "nosniff" },
  { key: FRAMES, value: "DENY" },
  { key: "Referrer-Policy", value: "no-referrer" },
  { key: "Permissions-Policy", value: "camera=()" },
];

module.exports = { headers: async () => [{ source: "/:path*", headers: security }] };
