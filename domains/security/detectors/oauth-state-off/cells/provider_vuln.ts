export const provider = Okta({ clientId, clientSecret, checks: ["none"] }); // expect: oauth-state-off
