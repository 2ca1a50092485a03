evidence: {imports: [koa, koa-router, "@koa/router"]}
routers:
  - new require("koa")()
  - {parameter: {typed: [Koa, Application, Router]}, uses: koa}
  - {any: ['new require("koa-router|@koa/router")()', 'require("koa-router|@koa/router")()', 'new require("@koa/router").Router()'], weak: true}
routes:
  - pattern: $ROUTER.(get|post|put|patch|delete|del|head|options|all)($PATH, $$$LAYERS, $HANDLER)
links:
  - $ROUTER.(routes|middleware)()
  - 'new require("koa-router|@koa/router")({prefix: $PATH})'
  - require("koa-mount")($PATH, $ROUTER)
  - require("koa-mount")($ROUTER)
mounts:
  - $ROUTER.use($PATH<text>, $$$LAYERS)
  - $ROUTER.use($$$LAYERS)
sets:
  koa-context:
    - parameter: {index: 0, handles: koa}
    - {parameter: {typed: [Context, ParameterizedContext, RouterContext]}, uses: koa}
    - &egg {pattern: this.ctx, files: ["**/app/controller/**"]} # of Egg
  koa-request:
    - parameter: {index: 0, handles: koa}
    - *egg
  # What a validating middleware is taken to leave there.
  request-input:
    - {pattern: $<koa-request>.input.(body|query), weak: true}
  exits:
    - $_.throw()
