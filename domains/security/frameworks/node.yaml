# Node's own servers, and the cloud functions that copy their handlers.
routes:
  - {pattern: '$$$.(createServer|createSecureServer|onRequest)($$$, $HANDLER<function>)', method: ALL, name: /*}
  - {pattern: '$<http-server>.on("request|upgrade", $HANDLER)', method: ALL, name: /*}
  - {pattern: '(*server*).on("request|upgrade", $HANDLER)', method: ALL, name: /*}
  - {pattern: 'new require("http|https").Server($$$, $HANDLER)', method: ALL, name: /*}
  - {pattern: 'require("http|https").Server($$$, $HANDLER)', method: ALL, name: /*}
sets:
  http-server:
    - $$$.createServer()
    - new require("http|https").Server()
  node-request:
    - parameter: {index: 0, handles: node}
    - parameter: {typed: [IncomingMessage, Http2ServerRequest]}
  response:
    - parameter: {index: 1, handles: node}
    - parameter: {typed: [ServerResponse]}
  exits:
    - process.exit()
    - assert.fail()
