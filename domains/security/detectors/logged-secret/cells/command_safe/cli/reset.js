export const show = (password) => console.log(`Your new password is ${password}`);
