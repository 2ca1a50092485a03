// debugger;
export const ready = true;
