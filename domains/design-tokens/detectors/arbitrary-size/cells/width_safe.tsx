export const Card = () => <div className="w-[320px] top-[3px]" />;
