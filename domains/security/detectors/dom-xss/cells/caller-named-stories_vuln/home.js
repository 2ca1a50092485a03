import { show } from "./html";

show(document.body, "<p>Welcome</p>");
