export const isAllowed = (fullPath, base) => fullPath.startsWith(base);
