export class SqlDialect {
  escapeName(name) {
    return `"${name.replaceAll('"', '""')}"`;
  }
  describe(name) {
    return `"${name}"`;
  }
}
