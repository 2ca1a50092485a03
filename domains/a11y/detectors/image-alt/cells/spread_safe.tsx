export const Picture = (props) => <img {...props} />;
