export async function loadNote(id: string, options?: { checkOwner?: boolean }) {
  if (options?.checkOwner) await assertOwner(id);
}
