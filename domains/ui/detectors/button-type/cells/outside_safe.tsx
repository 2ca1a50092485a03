export const Close = ({ close }) => <button onClick={close}>Close</button>;
