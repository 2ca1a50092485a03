export function trace(req) {
  if (process.env.NODE_ENV === "development") console.log(req.headers);
}
