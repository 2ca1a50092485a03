const WebSocket = require("ws");
const live = new WebSocket.Server({ server: httpServer }); // expect: socket-origin
live.on("connection", (socket) => socket.on("message", run));
