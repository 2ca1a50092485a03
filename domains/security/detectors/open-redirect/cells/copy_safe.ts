export const GET = (request: Request) => new Response(null, { status: 200, headers: request.headers });
