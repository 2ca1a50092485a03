export const Cart = ({ items }) => <div>{!!items.length && <List />}</div>;
