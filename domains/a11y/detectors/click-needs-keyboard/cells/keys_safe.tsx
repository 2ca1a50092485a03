export const Card = ({ open }) => <div role="button" tabIndex={0} onClick={open} onKeyDown={open} />;
export const Item = ({ open, ...rest }) => <div onClick={open} {...rest} />;
