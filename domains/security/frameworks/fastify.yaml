evidence: {imports: [fastify, fastify-plugin]}
shape: true
routers:
  - require("fastify")()
  - require("fastify").fastify()
  - parameter: {typed: [FastifyInstance]}
routes:
  - pattern: $ROUTER.(get|post|put|patch|delete|head|options|all)($PATH, $$$LAYERS, $HANDLER)
  - pattern: '$ROUTER.route({method: $METHOD, url: $PATH, handler: $HANDLER, schema?: $SCHEMA, (onRequest|preValidation|preHandler)?: $LAYERS})'
  - pattern: '{handler: $HANDLER, method: $METHOD, url: $PATH, schema?: $SCHEMA, (onRequest|preValidation|preHandler)?: $LAYERS}'
links:
  - $ROUTER.withTypeProvider()
mounts:
  - $ROUTER.addHook("onRequest|preParsing|preValidation|preHandler", $LAYERS)
  - '$ROUTER.register($CHILD, {prefix: $PATH})'
  - $ROUTER.register($CHILD)
sets:
  node-request:
    - parameter: {index: 0, handles: fastify}
    - parameter: {typed: [FastifyRequest]}
  # Its send() gives a string the type text/plain, and its sendFile() stays below the root.
  plain-response:
    - parameter: {index: 1, handles: fastify}
    - parameter: {typed: [FastifyReply]}
    - {parameter: {named: [reply]}, uses: fastify}
    - $<plain-response>.(status|code|header|headers|type)()
  response:
    - set: plain-response
  upload-names:
    - $<node-request>.(file|files|parts)().filename
  wrappers:
    - require("fastify-plugin")($X)
