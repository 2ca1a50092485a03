import { show } from "../html";

export const read = async (id) => show(document.body, (await load(id)).body);
