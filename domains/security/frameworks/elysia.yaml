evidence: {imports: [elysia]}
routers:
  - new Elysia()
  - parameter: {typed: [Elysia]}
routes:
  - {pattern: '$ROUTER.(get|post|put|patch|delete|options|all)($PATH, $HANDLER, $$$LAYERS)', input: [body, query, params, headers, cookie]}
links:
  - 'new Elysia({prefix: $PATH})'
  - $ROUTER.(state|decorate|model|macro|derive|resolve|onError|as|listen)()
mounts:
  - $ROUTER.group($PATH, $$$LAYERS, $CHILD)
  - $ROUTER.guard($LAYERS, $CHILD)
  - $ROUTER.(use|guard|onBeforeHandle|onRequest)($LAYERS)
sets:
  web-request:
    - parameter: {index: 0, handles: elysia, fields: [request]}
  redirect-sinks:
    - $<elysia-context>.redirect($URL)
  elysia-context:
    - parameter: {index: 0, handles: elysia}
