module.exports = (title) => (req, res) => res.end(`<title>${title}</title>`); // expect: xss
