export async function download(key) {
  const { url } = await storage.presignGet(key);
  return fetch(url);
}

const { src } = window.document.currentScript;
export const beacon = () => fetch(src.replace("track.js", "collect"));
