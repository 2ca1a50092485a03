import open from "open";
await open("http://localhost:3000");
