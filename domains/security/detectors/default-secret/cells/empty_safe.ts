export const signing = process.env.JWT_SECRET || "";
