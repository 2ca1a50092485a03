const fs = require("fs");

require("http").createServer((req, res) => {
  fs.readdir("public", (error, names) => {
    res.end("<ul>" + names.map((name) => `<li>${name}</li>`).join("") + "</ul>"); // expect: xss
  });
});
