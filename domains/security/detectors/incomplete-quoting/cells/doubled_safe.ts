export const literal = (name: string) => "'" + name.replace(/'/g, "''") + "'";
export const dots = (text: string) => text.replace(/./g, ".");
