export const Tab = ({ active }) => <li tabIndex={active ? 5 : -1} />; // expect: positive-tabindex
