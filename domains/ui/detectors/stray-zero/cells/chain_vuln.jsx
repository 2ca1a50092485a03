export const Cart = ({ open, items }) => <div>{open && items.length && <List />}</div>; // expect: stray-zero
