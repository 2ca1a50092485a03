export const Card = () => <div className="px-3 text-sm" />;
