export const Cart = ({ items }) => <div>{items.length > 0 && <List />}</div>;
