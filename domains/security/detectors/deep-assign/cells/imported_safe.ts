import { isUnsafeKey } from "./keys";

export function set(node: any, keys: string[], last: string, value: unknown) {
  for (const key of keys) {
    if (isUnsafeKey(key)) return;
    node = node[key];
  }
  node[last] = value;
}
