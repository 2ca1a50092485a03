export const Card = () => <div className="px-[13px]" />; // expect: arbitrary-size
