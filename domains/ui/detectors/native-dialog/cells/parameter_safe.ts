export const fail = (alert: (text: string) => void) => alert("failed");
