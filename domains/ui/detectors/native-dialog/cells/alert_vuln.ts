export const fail = (message: string) => alert(message); // expect: native-dialog
