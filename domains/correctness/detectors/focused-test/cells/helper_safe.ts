export function scenario(name: string, focus: boolean) {
  (focus ? it.only : it)(name, run);
}
