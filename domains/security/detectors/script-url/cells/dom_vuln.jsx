const target = new URLSearchParams(location.search).get("to");

backLink.href = target; // expect: script-url
iframe.src = target; // expect: script-url
button.setAttribute("href", target); // expect: script-url
const form = <form action={target} />; // expect: script-url
