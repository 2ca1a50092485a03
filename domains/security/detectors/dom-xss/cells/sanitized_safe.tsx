import DOMPurify from "dompurify";

export function Comment({ body }: { body: string }) {
  return <p dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize(body) }} />;
}
