evidence: {imports: ["@tanstack/react-start", "@tanstack/solid-start", "@tanstack/start", "@tanstack/react-router", "@tanstack/solid-router"]}
kind: action
routers:
  - createServerFn()
routes:
  - {pattern: $ROUTER<server-function>.handler($HANDLER), method: POST, input: [data]}
  - {pattern: 'createFileRoute($PATH)({server: {handlers: $HANDLER}})', members: true, kind: http, input: [params]}
links:
  - $ROUTER.middleware($LAYERS)
  - $ROUTER.(validator|inputValidator)($SCHEMA)
sets:
  server-function:
    - createServerFn()
    - $<server-function>.$_()
  web-request:
    - parameter: {index: 0, handles: tanstack, fields: [request]}
  wrappers:
    - createMiddleware().server($X)
