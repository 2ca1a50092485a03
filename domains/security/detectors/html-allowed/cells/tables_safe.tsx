export const Post = ({ text }) => <Markdown rehypePlugins={[rehypeSlug]}>{text}</Markdown>;
export const Map = () => <iframe src="https://maps.example/" sandbox="allow-scripts allow-same-origin" />;
