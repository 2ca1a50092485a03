const params = new URLSearchParams(location.search);
document.querySelector("#title").innerHTML = "Results for " + params.get("term"); // expect: dom-xss
