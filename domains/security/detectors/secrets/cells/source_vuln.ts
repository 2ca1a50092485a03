export const github = "ghp_i0VpEBOWfbZAVaBSo63bbH6xnAbnBEoonCrb"; // expect: secrets
export const stripe = new Stripe('sk_live_ZINl91huSS6AZPsK20FKcpXzkIRPxBFW'); // expect: secrets
export const slack = `xoxb-534007953159-7582595425907-Y2TYGIAd1JmFEwvHMLCbokK1`; // expect: secrets
export const aws = "AKIAZZ2I2VCAAYHDTLCF"; // expect: secrets
export const signing = "whsec_GkqSCtDbxAlg3FmLYbbjSjRQHn8XGnOy"; // expect: secrets
