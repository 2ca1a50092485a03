evidence: {imports: ["@orpc/server"]}
shape: true
kind: rpc
routes:
  - {pattern: $ROUTER<orpc-builder>.handler($HANDLER), method: POST, input: [input]}
links:
  - $ROUTER.use($LAYERS)
  - $ROUTER.input($SCHEMA)
  - '$ROUTER.route({method: $METHOD})'
  - $ROUTER.(route|meta|output|errors|$context)()
sets:
  orpc-builder:
    - require("@orpc/server").os
    - set: procedure
    - $_.(route|errors)()
