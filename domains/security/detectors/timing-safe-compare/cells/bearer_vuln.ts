export function isCron(request: Request) {
  return request.headers.get("authorization") === `Bearer ${process.env.CRON_SECRET}`; // expect: timing-safe-compare
}
export const isAdmin = (given: string) => process.env.ADMIN_KEY == given; // expect: timing-safe-compare
