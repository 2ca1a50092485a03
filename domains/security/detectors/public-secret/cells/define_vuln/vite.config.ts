export default {
  define: {
    "process.env.API_KEY": JSON.stringify(process.env.GEMINI_API_KEY), // expect: public-secret
    "process.env": process.env, // expect: public-secret
  },
};
