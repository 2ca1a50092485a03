evidence: {imports: [astro, "astro:*"]}
routes:
  - {exports: [GET, POST, PUT, PATCH, DELETE, ALL], file: '(?:^|/)pages/(.*)\.[jt]s$', input: [params]}
  - {pattern: 'defineAction({handler: $HANDLER, input?: $SCHEMA})', kind: action, method: POST, input: ["1"]}
hooks:
  - {files: [src/middleware, src/middleware/index], exports: [onRequest]}
sets:
  web-request:
    - parameter: {index: 0, handles: astro, fields: [request]}
    - Astro.request
  request-url:
    - parameter: {index: 0, handles: astro, fields: [url]}
    - Astro.url
  request-input:
    - {pattern: Astro.params, weak: true} # a static page's are chosen when it is built
  redirect-sinks:
    - Astro.redirect($URL)
