export const Card = ({ open }) => <button onClick={open}>Open</button>;
