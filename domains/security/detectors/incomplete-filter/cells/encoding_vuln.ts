export const link = (url: string) => url.replace('"', "%22"); // expect: incomplete-filter
export const attribute = (text: string) => text.replace(/[&"]/, (found) => ENTITIES[found]); // expect: incomplete-filter
