export const Remove = ({ remove }) => <button onClick={() => window.confirm("Sure?") && remove()} />; // expect: native-dialog
