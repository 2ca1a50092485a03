DOMPurify.sanitize(text, { ADD_ATTR: ["onclick"] }); // expect: html-allowed
DOMPurify.sanitize(text, { ALLOW_UNKNOWN_PROTOCOLS: true }); // expect: html-allowed
