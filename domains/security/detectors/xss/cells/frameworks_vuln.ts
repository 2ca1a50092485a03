export const greet = async (ctx, next) => {
  ctx.body = `<p>${ctx.query.name}</p>`; // expect: xss
};
const hello = (request, reply) => reply(`<p>${request.params.name}</p>`); // expect: xss
class Pages {
  show(@Query() query, @Res() out) {
    out.send(`<p>${query.name}</p>`); // expect: xss
  }
}
