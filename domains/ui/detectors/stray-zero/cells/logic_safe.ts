export const first = (items: string[]) => items.length && items[0];
