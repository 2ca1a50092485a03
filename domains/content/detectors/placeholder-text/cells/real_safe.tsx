export const About = () => <p>We make short links.</p>;
