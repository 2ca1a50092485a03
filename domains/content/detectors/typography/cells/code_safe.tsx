export const Sample = () => <code>print("a", rest...)</code>;
