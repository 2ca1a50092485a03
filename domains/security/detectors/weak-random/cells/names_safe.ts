export const generateIdForToken = (token) => `item-${Math.ceil(Math.random() * 1e6)}`;
export const options = { clientId: "probe-" + Math.random().toString(16), nonce: Math.random() };
