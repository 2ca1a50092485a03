export const literal = (name: string) => "'" + name.replace("'", "''") + "'"; // expect: incomplete-quoting
