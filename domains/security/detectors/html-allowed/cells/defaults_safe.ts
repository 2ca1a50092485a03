tippy(button, { content: member.name, allowHTML: false });
nunjucks.configure("views", { autoescape: true });
DOMPurify.sanitize(text, { ALLOWED_TAGS: ["b", "noscript"], ALLOW_UNKNOWN_PROTOCOLS: false });
