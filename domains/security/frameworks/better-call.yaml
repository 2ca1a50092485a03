# The endpoints of Better Auth and its plugins.
routes:
  - {pattern: '(createEndpoint|createAuthEndpoint)($PATH, {method: $METHOD, use?: $LAYERS}, $HANDLER)'}
