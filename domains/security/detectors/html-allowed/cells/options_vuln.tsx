tippy(button, { content: member.name, allowHTML: true }); // expect: html-allowed
mermaid.initialize({ securityLevel: "loose" }); // expect: html-allowed
nunjucks.configure("views", { autoescape: false }); // expect: html-allowed
export const Post = ({ text }) => <Markdown rehypePlugins={[rehypeRaw]}>{text}</Markdown>; // expect: html-allowed
export const Preview = ({ page }) => <iframe srcDoc={page} sandbox="allow-scripts allow-same-origin" />; // expect: html-allowed
