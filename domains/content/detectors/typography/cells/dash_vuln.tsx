export const Done = () => <p>Saved -- you can close this</p>; // expect: typography
