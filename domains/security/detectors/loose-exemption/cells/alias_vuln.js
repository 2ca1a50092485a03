const csrfCheck = (ctx, next) => {
  const address = ctx.originalUrl;
  if (address.indexOf("/webhooks/") >= 0) return next(); // expect: loose-exemption
  return compareTokens(ctx, next);
};
