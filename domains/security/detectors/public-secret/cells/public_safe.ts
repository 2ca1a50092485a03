export const signing = process.env.JWT_SECRET;
export const stripe = process.env.NEXT_PUBLIC_STRIPE_PUBLISHABLE_KEY;
export const database = import.meta.env.VITE_SUPABASE_ANON_KEY;
export const onlyLinks = process.env.NEXT_PUBLIC_DISABLE_PASSWORD;
