# Nuxt's server, and h3 below it.
evidence: {imports: [h3, nuxt, nitropack, nitro, "#imports"]}
routers:
  - require("h3").createApp()
  - new require("h3").H3()
  - {pattern: 'require("h3").createRouter()', weak: true}
routes:
  - pattern: $ROUTER<h3-router>.(get|post|put|patch|delete|all)($PATH, $HANDLER)
  - {exports: [default], file: '(?:^|/)server/(api/.*?)(?:\.(get|post|put|patch|delete))?\.[jt]s$', method: ALL}
  - {exports: [default], file: '(?:^|/)server/routes/(.*?)(?:\.(get|post|put|patch|delete))?\.[jt]s$', method: ALL}
mounts:
  - $ROUTER<h3-router>.use($PATH<text>, $$$LAYERS)
  - $ROUTER<h3-router>.use($$$LAYERS)
hooks:
  - {files: [server/middleware/], exports: [default]}
sets:
  h3-router:
    - require("h3").(createApp|createRouter)()
    - new require("h3").H3()
    - $<h3-router>.(get|post|put|patch|delete|all|use)()
  events:
    - set: h3-event
  h3-event:
    - parameter: {index: 0, passed_to: '$$$.(defineEventHandler|defineCachedEventHandler|eventHandler|defineHandler)($FUNCTION)'}
    - parameter: {typed: [H3Event, HTTPEvent]}
    - {parameter: {named: [event]}, weak: true}
  request-objects:
    - $$$.(readBody|getQuery)($<h3-event>)
  request-input:
    - $$$.(getRouterParam|getRouterParams|readRawBody|readFormData|readMultipartFormData|getCookie)($<h3-event>)
    - {pattern: $$$.(readValidatedBody|getValidatedQuery|getValidatedRouterParams)($<h3-event>), weak: true}
    - $<h3-event>.context.params
  request-headers:
    - $$$.(getHeader|getHeaders|getRequestHeader|getRequestHeaders)($<h3-event>)
  request-path:
    - $<h3-event>.path
  request-url:
    - $$$.getRequestURL($<h3-event>)
    - $<h3-event>.url
  node-request:
    - $<h3-event>.node.req
  web-request:
    - $<h3-event>.req
  redirect-sinks:
    - sendRedirect($_, $URL)
    - 'navigateTo($URL, {external: true})'
  request-sinks:
    - $$$.(proxyRequest|sendProxy)($<h3-event>, $URL)
