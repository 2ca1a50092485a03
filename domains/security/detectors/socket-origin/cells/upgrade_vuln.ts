import { WebSocketServer } from "ws";
const direct = new WebSocketServer({ port: 7001 }); // expect: socket-origin
const shared = new WebSocketServer({ noServer: true });
server.on("upgrade", (request, socket, head) => {
  shared.handleUpgrade(request, socket, head, serve); // expect: socket-origin
});
