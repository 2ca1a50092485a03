evidence: {imports: [express, express-promise-router, restify, polka, connect, "@tinyhttp/app"]}
# Many routers copy Express, so a call of this shape is a route whoever made the router.
shape: true
routers:
  - require("express|polka|connect")()
  - require("restify").createServer()
  - parameter: {typed: [Express, Application, Router, IRouter]}
  - weak: true # something else has to mount these
    any: ['require("express").Router()', 'new require("express").Router()', 'require("express-promise-router")()', 'new require("express-promise-router")()']
routes:
  - pattern: $ROUTER<routed-path>.(get|post|put|patch|delete|head|options|all)($$$LAYERS, $HANDLER)
  - pattern: $ROUTER.(get|post|put|patch|delete|del|head|options|all)($PATH, $$$LAYERS, $HANDLER)
links:
  - $ROUTER.route($PATH)
  - $ROUTER<routed-path>.all($$$LAYERS)
mounts:
  - $ROUTER.use($PATH<text>, $$$LAYERS)
  - $ROUTER.use($$$LAYERS)
  - $ROUTER.all($PATH<text>, $$$LAYERS)
sets:
  routed-path:
    - $_.route($<text>)
    - $<routed-path>.(get|post|put|patch|delete|head|options|all)()
  node-request:
    - parameter: {index: 0, handles: express}
  response:
    - parameter: {index: 1, handles: express}
  # Express sends a string as HTML unless it is told otherwise.
  express-response:
    - parameter: {index: 1, handles: express}
