exports.remove = (ctx) => fs.unlinkSync(ROOT + ctx.params.name); // expect: path-traversal
