document.querySelector("#title").textContent = location.hash;
$("<li>").text(location.hash).appendTo("#legend");
document.querySelector("#count").innerHTML = `<b>${location.hash.length}</b>`;
