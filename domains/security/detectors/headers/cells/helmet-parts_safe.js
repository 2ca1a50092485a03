const helmet = require("helmet");

module.exports = (app) => {
  app.use(helmet.contentSecurityPolicy(), helmet.hsts(), helmet.noSniff(), helmet.referrerPolicy());
  app.use((_, res, next) => {
    res.set({ "Permissions-Policy": "camera=()" });
    next();
  });
};
