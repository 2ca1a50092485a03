export const Backdrop = ({ close }) => <div role="presentation" onClick={close} />;
export const Panel = () => <div onClick={(event) => event.stopPropagation()} />;
