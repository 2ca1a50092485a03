export const isConflict = (line: string) => line.startsWith("<<<<<<< ");
