export const Logo = () => <img src="/logo.svg" />; // expect: image-alt
