export async function GET(request: NextRequest) {
  return fetch(request.nextUrl.searchParams.get("image")); // expect: request-forgery
}
