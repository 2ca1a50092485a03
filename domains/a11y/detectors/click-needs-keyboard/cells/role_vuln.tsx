export const Close = ({ close }) => <span role="button" onClick={() => close()} />; // expect: click-needs-keyboard
