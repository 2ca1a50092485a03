export const Card = ({ open }) => <div onClick={open}>Open</div>; // expect: click-needs-keyboard
