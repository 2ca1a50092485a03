export const signing = process.env.NEXT_PUBLIC_JWT_SECRET; // expect: public-secret
export const model = new OpenAI({ apiKey: import.meta.env.VITE_OPENAI_API_KEY }); // expect: public-secret
