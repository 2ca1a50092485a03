evidence: {imports: ["@trpc/server"]}
shape: true
kind: rpc
routers:
  - $$$.initTRPC.create().procedure
  - $$$.initTRPC.$_().create().procedure
  - $$$.initTRPC.$_().$_().create().procedure
routes:
  - {pattern: $ROUTER.mutation($HANDLER), method: POST, input: [input]}
  - {pattern: $ROUTER<procedure>.(query|subscription)($HANDLER), method: GET, input: [input]}
links:
  - $ROUTER.use($LAYERS)
  - $ROUTER.input($SCHEMA)
  - $ROUTER.(meta|output|concat|unstable_concat)()
sets:
  procedure:
    - $$$.(*procedure*|*Proc)
    - $_.(input|output|use|meta)()
    - $$$.(*procedure*)()
