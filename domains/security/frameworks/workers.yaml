# Cloudflare Workers and Pages, and the servers of Bun and Deno.
routes:
  - {exports: [default], member: fetch, method: ALL, name: /*}
  - {exports: [onRequest, onRequestGet, onRequestPost, onRequestPut, onRequestDelete], file: '^functions/(.*)\.[jt]s$', method: ALL, input: [params]}
  - {pattern: 'Bun.serve({fetch: $HANDLER})', method: ALL, name: /*}
  - {pattern: 'Deno.serve($$$, $HANDLER)', method: ALL, name: /*}
sets:
  web-request:
    - parameter: {index: 0, handles: workers, fields: [request]}
    - parameter: {index: 0, handles: workers}
