export const pay = (payment) => payment.confirm();
