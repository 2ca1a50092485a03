export const Panel = () => <div tabIndex={0} />;
