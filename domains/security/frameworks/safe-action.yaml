evidence: {imports: [next-safe-action, zsa]}
shape: true
kind: action
routers:
  - createSafeActionClient()
routes:
  - {pattern: $ROUTER<action-client>.(action|stateAction)($HANDLER), method: POST, input: [parsedInput, clientInput]}
links:
  - $ROUTER.use($LAYERS)
  - $ROUTER.(schema|inputSchema)($SCHEMA)
  - $ROUTER.(metadata|outputSchema|bindArgsSchemas)()
sets:
  action-client:
    - createSafeActionClient()
    - $$$.(*client)
    - $_.(schema|inputSchema|metadata|outputSchema|bindArgsSchemas)()
    - $<action-client>.use()
