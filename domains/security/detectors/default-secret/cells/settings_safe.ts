export const header = process.env.SECRET_HEADER_NAME || "x-secret";
export const analytics = process.env.NEXT_PUBLIC_API_KEY ?? "local";
export const port = process.env.PORT || "3000";
