export const isInternalCaller = (req) => req.hostname === site && req.socket.remoteAddress.startsWith("192.168.");
