export const Name = () => <input tabIndex="2" />; // expect: positive-tabindex
