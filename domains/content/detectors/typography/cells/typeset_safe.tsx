export const Busy = (props) => <p title="Wait" {...props}>Loading… “soon”</p>;
