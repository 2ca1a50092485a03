import { loadNote } from "./notes";

export const show = (id: string) => loadNote(id, { checkOwner: true });
export const print = (id: string) => loadNote(id, {}); // expect: insecure-default
