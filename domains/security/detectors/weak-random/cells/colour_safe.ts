const colours = ["red", "green", "blue"];
export const pick = () => colours[Math.floor(Math.random() * colours.length)];
