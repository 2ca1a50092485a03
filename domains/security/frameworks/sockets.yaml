# Socket.IO and ws.
evidence: {imports: [socket.io, ws]}
kind: socket
routes:
  - {pattern: '$<connection>.on($PATH, $HANDLER)', unless: '$_.on("close|error|disconnect|disconnecting|ping|pong|open|end|timeout")', input: ["*"]}
sets:
  connection:
    - parameter: {index: 0, passed_to: '$_.on("connection|connect", $FUNCTION)'}
    - {parameter: {typed: [Socket]}, uses: sockets, files: ["**/{server,backend,api}/**"]}
    - {parameter: {named: [socket]}, uses: sockets, files: ["**/{server,backend,api}/**"], weak: true}
  request-input:
    - weak: true
      any:
        - parameter: {passed_to: '(socket|ws).on($_, $FUNCTION)'}
        - parameter: {index: 0, passed_to: '$<connection>.on($_, $FUNCTION)'}
