export const provider = Okta({ clientId, clientSecret, checks: ["pkce", "state"] });
