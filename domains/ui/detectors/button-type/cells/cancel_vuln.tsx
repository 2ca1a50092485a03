export const Edit = ({ cancel }) => <form><button onClick={cancel}>Cancel</button></form>; // expect: button-type
