import path from "node:path";

export function locate(base: string, name: string) {
  const root = path.resolve(base) + path.sep;
  const file = path.resolve(root, name);
  if (!file.startsWith(root) || !file.startsWith(`${base}/`)) throw new Error("outside the root");
  return file;
}

export function isInside(realPath: string, root: string) {
  return realPath.startsWith(root) && realPath[root.length] === path.sep;
}

export const shorten = (filePath: string, root: string) => (filePath.startsWith(root) ? filePath.slice(root.length) : filePath);
