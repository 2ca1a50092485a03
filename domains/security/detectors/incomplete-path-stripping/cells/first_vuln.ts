export const clean = (name: string) => name.replace("../", ""); // expect: incomplete-path-stripping
