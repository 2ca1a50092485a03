test.only.each([1, 2])("adds %i", (n) => expect(add(n)).toBe(n)); // expect: focused-test
