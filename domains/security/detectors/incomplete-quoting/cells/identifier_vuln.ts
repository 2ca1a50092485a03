export class SqlDialect {
  escapeName(name) {
    return `"${name}"`; // expect: incomplete-quoting
  }
  quoteLiteral(text) {
    return "'" + text + "'"; // expect: incomplete-quoting
  }
}
