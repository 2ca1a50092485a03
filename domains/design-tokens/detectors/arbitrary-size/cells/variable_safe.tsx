export const Card = () => <div className="p-[var(--gutter)]" />;
