export const isAllowed = (url: string) => /^https:\/\/api.example\.com\//.test(url); // expect: incomplete-host-check
export const isValid = (url: string) => /^https:\/\/example\.com/.test(url); // expect: incomplete-host-check
