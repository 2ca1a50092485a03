export function total(items: number[]) {
  debugger; // expect: debugger
  return items.length;
}
