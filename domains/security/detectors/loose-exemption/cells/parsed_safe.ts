export function authorize(request: Request) {
  const { pathname } = new URL(request.url);
  return pathname.endsWith("/health") || hasSession(request);
}
