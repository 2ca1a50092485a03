it("adds", () => expect(add(1)).toBe(1));
