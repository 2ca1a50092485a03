export const Bio = () => <textarea placeholder="Your description here" />;
