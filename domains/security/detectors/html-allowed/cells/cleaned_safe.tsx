tippy(button, { content: "<b>Save</b>", allowHTML: true });
mermaid.initialize({ securityLevel: "strict" });
DOMPurify.sanitize(text, { ADD_ATTR: ["target"] });
export const Post = ({ text }) => <Markdown rehypePlugins={[rehypeRaw, rehypeSanitize]}>{text}</Markdown>;
export const Preview = ({ page }) => <iframe srcDoc={page} sandbox="allow-scripts" />;
