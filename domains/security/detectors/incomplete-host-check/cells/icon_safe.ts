export const iconOf = (url: string) => (url.includes("example.com") ? "example" : "link");
