if (isProduction) app.enableCors({ origin: allowed, credentials: true });
else app.enableCors({ origin: true, credentials: true });

export const corsAllows = (origin) => origin.endsWith(".example.com") || origin.startsWith("http://localhost:");
