const product = { name: "Shop" };
export const footer = () => `<p>Sent by ${product.name}</p>`;
