import { COOKIE_NAME_AUTH_TOKEN } from "./names";

export const own = (jar) => jar.find((cookie) => cookie.name === COOKIE_NAME_AUTH_TOKEN);
export const named = (all, wanted) => all.filter((env) => env.key === wanted);
export const differs = (saved, form) => saved.apiKey !== form.apiKey;
