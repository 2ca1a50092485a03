export function middleware(request: NextRequest) {
  const team = request.nextUrl.searchParams.get("team");
  return NextResponse.redirect(new URL(`/teams/${team}`, request.url));
}
