evidence: {imports: [next-safe-action, zsa]}
shape: true
kind: action
routes:
  - {pattern: $ROUTER.(action|stateAction)($HANDLER), method: POST, input: [parsedInput, clientInput]}
links:
  - $ROUTER.use($LAYERS)
  - $ROUTER.(schema|inputSchema)($SCHEMA)
  - $ROUTER.(metadata|outputSchema|bindArgsSchemas)()
