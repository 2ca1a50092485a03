export const hint = "attach a debugger";
