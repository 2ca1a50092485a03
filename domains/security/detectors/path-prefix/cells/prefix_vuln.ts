import path from "node:path";

export function locate(root: string, name: string) {
  const file = path.resolve(root, name);
  if (!file.startsWith(root)) throw new Error("outside the root"); // expect: path-prefix
  return file;
}

export const isAllowed = (realPath: string, folders: string[]) => folders.some((folder) => realPath.startsWith(folder)); // expect: path-prefix
