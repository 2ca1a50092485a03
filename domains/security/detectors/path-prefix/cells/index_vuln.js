const path = require("path");

module.exports = (req, res) => {
  const wanted = path.join(__dirname, req.url);
  if (wanted.indexOf(__dirname) !== 0) return res.sendStatus(403); // expect: path-prefix
  res.sendFile(wanted);
};
