export const isScript = (language: string) => language === "javascript";
export const nowhere = "javascript:void(0)";
