export const page = (template, data) => template(data, { allowProtoMethodsByDefault: true }); // expect: unsafe-setting
