export const ask = () => prompt("Name?", ""); // expect: native-dialog
