export const pieceFor = (isList) => ({ pattern: isList ? "([^/]+(?:,[^/]+)*)" : "([^/,]+(?:,[^/,]+)*)" }); // expect: exponential-regex
