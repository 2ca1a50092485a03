exports.attach = (page) => page.debugger.attach();
