export const Row = ({ pick }) => <li className="row" onClick={pick} />; // expect: click-needs-keyboard
