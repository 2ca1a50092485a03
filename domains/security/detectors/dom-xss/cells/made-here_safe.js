async function show(list) {
  const page = await load();
  list.innerHTML = `<li data-id="${page.id}">${page.itemCount}</li>`;
  list.innerHTML = await (await fetch("/help.html")).text();
}
