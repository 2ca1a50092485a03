import { receive } from "./webhook";

app.post("/orders", verifySignature, receive);
