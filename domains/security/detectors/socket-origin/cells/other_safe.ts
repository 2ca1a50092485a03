import jayson from "jayson";
const rpc = new jayson.Server({ port: 7001 });
