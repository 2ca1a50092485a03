export const Hint = () => <p>Choose "Export" next</p>; // expect: typography
