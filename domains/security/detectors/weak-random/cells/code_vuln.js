exports.challenge = (user) => {
  const number = Math.floor(100000 + Math.random() * 900000); // expect: weak-random
  user.verificationCode = String(number);
};
