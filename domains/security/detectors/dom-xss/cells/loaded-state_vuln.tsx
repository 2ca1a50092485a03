import { useEffect, useState } from "react";

export function Post({ id }) {
  const [html, setHtml] = useState("");
  useEffect(() => {
    api.loadPost(id).then(setHtml);
  }, [id]);
  return <div dangerouslySetInnerHTML={{ __html: html }} />; // expect: dom-xss
}
