export const Cart = ({ items }) => <div>{items.length && <List items={items} />}</div>; // expect: stray-zero
