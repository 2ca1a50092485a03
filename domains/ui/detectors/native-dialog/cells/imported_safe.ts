import { confirm } from "./dialogs";

export const ask = () => confirm({ title: "Sure?" });
