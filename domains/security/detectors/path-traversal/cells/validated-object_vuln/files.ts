import fs from "node:fs";

export const readNote = (input) => fs.readFileSync(`/notes/${input.title}`); // expect: path-traversal
export const readPage = (input) => fs.readFileSync(`/pages/${input.page}`);
