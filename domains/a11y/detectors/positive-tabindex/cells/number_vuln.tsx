export const Name = () => <input tabIndex={1} />; // expect: positive-tabindex
