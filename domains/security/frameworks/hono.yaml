evidence: {imports: [hono, hono/*, "@hono/zod-openapi"]}
routers:
  - new (Hono|OpenAPIHono)()
  - parameter: {typed: [Hono, OpenAPIHono]}
routes:
  - pattern: $ROUTER.(get|post|put|patch|delete|options|all)($PATH<text>, $$$LAYERS, $HANDLER)
  - pattern: $ROUTER.on($METHOD, $PATH, $$$LAYERS, $HANDLER)
  - pattern: '$ROUTER.openapi({method: $METHOD, path: $PATH, middleware?: $LAYERS, request?: $SCHEMA}, $HANDLER)'
links:
  - $ROUTER.basePath($PATH)
mounts:
  - $ROUTER.route($PATH, $CHILD)
  - $ROUTER.use($PATH<text>, $$$LAYERS)
  - $ROUTER.use($$$LAYERS)
sets:
  hono-context:
    - parameter: {index: 0, handles: [hono, express]} # or a router that is known by its shape alone
    - {parameter: {typed: [Context]}, uses: hono}
    - {parameter: {named: [c]}, weak: true}
  hono-request:
    - $<hono-context>.req
  web-request:
    - $<hono-request>.raw
  request-objects:
    - $<hono-request>.(json|parseBody)()
  request-input:
    - $<hono-request>.(query|queries|param|text|formData)()
    - {pattern: $<hono-request>.valid(), weak: true}
  request-headers:
    - $<hono-request>.header()
  response-sinks:
    - $<hono-context>.html($HTML)
  redirect-sinks:
    - $<hono-context>.redirect($URL)
  wrappers:
    - require("hono/factory").createMiddleware($X)
    - require("@hono/zod-openapi").createRoute($X)
