export const verify = createEndpoint("/verify", { use: [originCheck] }, (ctx) => ctx.redirect(ctx.query.next));
