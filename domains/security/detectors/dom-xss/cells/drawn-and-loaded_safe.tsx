import { useEffect, useState } from "react";
import { codeToHtml } from "shiki";
import { renderSVG } from "uqr";

export function Snippet({ text }) {
  const [html, setHtml] = useState("");
  useEffect(() => {
    codeToHtml(text, { lang: "ts" }).then(setHtml);
  }, [text]);
  return <div dangerouslySetInnerHTML={{ __html: html + renderSVG(text) }} />;
}
