fdescribe("cart", function () {}); // expect: focused-test
