export const Hint = () => <p>Run it with --help</p>;
