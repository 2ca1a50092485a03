export const stem = (name: string) => name.replace("./", "").replace(/\.\w+$/, "");
