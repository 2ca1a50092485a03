export const Save = () => <button onClick={() => { debugger; }} />; // expect: debugger
