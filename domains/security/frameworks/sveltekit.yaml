evidence: {imports: ["@sveltejs/kit", $app/server]}
shape: true
routes:
  - {exports: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS], file: '(?:^|/)routes/(.*?)/?\+server\.[jt]s$', input: [params]}
  - {exports: [load], file: '(?:^|/)routes/(.*?)/?\+(?:page|layout)\.server\.[jt]s$', kind: page, method: GET, input: [params]}
  - {exports: [actions], members: true, file: '(?:^|/)routes/(.*?)/?\+page\.server\.[jt]s$', prefix: "?/", method: POST, input: [params]}
  - {pattern: 'require("$app/server").(query|command|form)($SCHEMA, $HANDLER)', kind: rpc, input: ["1"]}
hooks:
  - {files: [src/hooks.server], exports: [handle]}
sets:
  web-request:
    - parameter: {index: 0, handles: sveltekit, fields: [request]}
    - parameter: {typed: [RequestEvent], fields: [request]}
  request-input:
    - {pattern: 'superValidate($_, $_).data', doubt: "the form's schema may have checked $X"}
  request-url:
    - parameter: {index: 0, handles: sveltekit, fields: [url]}
    - parameter: {typed: [RequestEvent], fields: [url]}
    - {parameter: {exported_as: [load], fields: [url]}, files: ["**/+{page,layout}*"], weak: true}
  browser-location:
    - require("$app/state|$app/stores").page.url
    - {pattern: $page.url, files: ["**/*.svelte"]}
  redirect-sinks:
    - require("@sveltejs/kit").redirect($_, $URL)
  exits:
    - require("@sveltejs/kit").(error|redirect)()
