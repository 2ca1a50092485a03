export const Panel = () => <div tabIndex={-1} />;
