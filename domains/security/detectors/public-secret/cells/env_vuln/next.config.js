module.exports = {
  env: {
    STRIPE: process.env.STRIPE_SECRET_KEY, // expect: public-secret
    REGION: process.env.REGION,
  },
};
