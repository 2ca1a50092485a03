http.createServer((req) => fetch(req.url.slice(1))); // expect: request-forgery
