export const Note = () => <p style={{ backgroundColor: "rgb(20, 30, 40)" }} />; // expect: raw-color
