export default { runtimeConfig: { stripe: process.env.STRIPE_SECRET_KEY, public: { site: process.env.SITE_URL } } };
