import { WebSocketServer } from "ws";
const terminal = new WebSocketServer({ noServer: true });
server.on("upgrade", (request, socket, head) => {
  if (request.url !== "/terminal") return socket.destroy();
  terminal.handleUpgrade(request, socket, head, serve); // expect: socket-origin
});
