export const typedTwice = (req) => req.body.password === req.body.confirmPassword;
export const changed = (apiKey: string, previousKey: string) => apiKey !== previousKey;
