export const Edit = ({ add }) => <form><fieldset><button onClick={add}>Add</button></fieldset></form>; // expect: button-type
