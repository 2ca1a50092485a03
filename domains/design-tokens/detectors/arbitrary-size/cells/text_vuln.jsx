export const Note = () => <p className="md:text-[0.8rem]" />; // expect: arbitrary-size
