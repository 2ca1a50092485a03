export const About = () => <p>Lorem ipsum dolor sit amet.</p>; // expect: placeholder-text
