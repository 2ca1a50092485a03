export const Cart = ({ items }) => <div>{items?.length && (<>Full</>)}</div>; // expect: stray-zero
