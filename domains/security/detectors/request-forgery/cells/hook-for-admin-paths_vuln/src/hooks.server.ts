export const handle = async ({ event, resolve }) => {
  if (event.url.pathname.startsWith("/admin") && !event.locals.isAdmin) return new Response(null, { status: 401 });
  return resolve(event);
};
