export function isSelfDeal(a: string, b: string) {
  console.log(a === b);
  return false;
}
