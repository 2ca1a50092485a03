export const visible = (notes, user) => notes.filter(async (note) => await canRead(user, note)); // expect: unawaited-check
