export function assertTenant(thing, id) {
  if (thing.tenant === id) return;
  throw new Error("Forbidden");
}
