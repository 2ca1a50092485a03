import parse from "html-react-parser";
import { unsafeHTML } from "lit/directives/unsafe-html.js";

const sent = location.hash;
Swal.fire({ html: sent }); // expect: dom-xss
Swal.fire({ text: sent });
bootbox.alert(sent); // expect: dom-xss
tippy(button, { allowHTML: true, content: sent }); // expect: dom-xss
tippy(button, { content: sent });
parse(sent); // expect: dom-xss
unsafeHTML(sent); // expect: dom-xss
document.createElement("style").innerHTML = sent;
