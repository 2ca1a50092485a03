"use server";

const settings = { mail: {}, web: {} };

export async function set(path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  let node = settings;
  for (const key of keys) node = node[key];
  node[last] = value; // expect: deep-assign
}

export async function reset() {
  await set("web.port", 80);
}
