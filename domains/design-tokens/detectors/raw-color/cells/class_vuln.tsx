export const Note = () => <p className="p-2 text-[#1a2b3c]" />; // expect: raw-color
