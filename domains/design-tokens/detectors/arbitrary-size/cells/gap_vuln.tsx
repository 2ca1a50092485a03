export const Row = ({ wide }) => <div className={wide ? "gap-x-[7px]" : "gap-1"} />; // expect: arbitrary-size
