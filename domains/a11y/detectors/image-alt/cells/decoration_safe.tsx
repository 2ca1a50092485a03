export const Rule = () => <img src="/rule.svg" alt="" />;
export const Dot = () => <img src="/dot.svg" aria-hidden />;
