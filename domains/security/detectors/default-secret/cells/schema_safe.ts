const settings = z.object({
  HOST: z.string().default("localhost"),
  PUBLIC_API_KEY: z.string().default("demo"),
  JWT_SECRET: z.string().default(""),
});
