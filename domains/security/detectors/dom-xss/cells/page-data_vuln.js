log.innerHTML = "<p>" + xhr.responseText + "</p>"; // expect: dom-xss
log.innerHTML = "<p>" + localStorage.getItem("draft") + "</p>"; // expect: dom-xss
log.innerHTML = "<p>" + file.fileName + "</p>"; // expect: dom-xss
fetch("/me").then((res) => res.json()).then((user) => (log.innerHTML = `<b>${user.name}</b>`)); // expect: dom-xss
$.getJSON("/me").done((user) => log.append("<b>" + user.name + "</b>")); // expect: dom-xss
feed.onmessage = (event) => (log.innerHTML += "<p>" + event.data + "</p>"); // expect: dom-xss
$(window).on("message", (sent) => (log.innerHTML = sent.originalEvent.data)); // expect: dom-xss
editor.addEventListener("paste", (sent) => (editor.innerHTML = sent.clipboardData.getData("text/html"))); // expect: dom-xss
