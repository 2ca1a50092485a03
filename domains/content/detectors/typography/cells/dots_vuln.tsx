export const Busy = () => <p>Loading...</p>; // expect: typography
