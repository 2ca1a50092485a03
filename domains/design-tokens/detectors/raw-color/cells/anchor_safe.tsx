export const Link = () => <a href="#face" className="text-primary" />;
