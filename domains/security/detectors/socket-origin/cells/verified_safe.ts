import { WebSocketServer } from "ws";
const live = new WebSocketServer({ port: 7001, verifyClient: ({ origin }) => origin === site });
