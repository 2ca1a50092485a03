export const Logo = () => <img src="/logo.svg" alt="Home" />;
export const Chart = () => <img src="/chart.svg" aria-label="Sales by month" />;
