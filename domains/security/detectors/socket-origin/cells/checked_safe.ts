import { WebSocketServer } from "ws";
const shared = new WebSocketServer({ noServer: true });
server.on("upgrade", (request, socket, head) => {
  if (request.headers.origin !== site) return socket.destroy();
  shared.handleUpgrade(request, socket, head, serve);
});
