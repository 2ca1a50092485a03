describe("cart", () => {
  it.only("adds", () => expect(add(1)).toBe(1)); // expect: focused-test
});
