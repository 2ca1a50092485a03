evidence: {imports: ["@hapi/hapi", hapi]}
routes:
  - pattern: '{handler: $HANDLER, method: $METHOD, path: $PATH, (options|config)?: $LAYERS}'
  - pattern: '{method: $METHOD, path: $PATH, (options|config): $HANDLER}'
sets:
  node-request:
    - parameter: {index: 0, handles: hapi}
  request-objects:
    - {pattern: $<node-request>.payload, uses: hapi}
  # A string is sent as HTML.
  response-sinks:
    - {pattern: $<hapi-toolkit>.response($HTML), spliced: true}
  redirect-sinks:
    - $<hapi-toolkit>.redirect($URL)
  hapi-toolkit:
    - parameter: {index: 1, handles: hapi}
