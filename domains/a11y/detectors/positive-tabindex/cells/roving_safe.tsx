export const Tab = ({ active }) => <li tabIndex={active ? 0 : -1} />;
