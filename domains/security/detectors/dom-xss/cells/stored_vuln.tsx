import { marked } from "marked";

function Post() {
  const { data } = useQuery(POST);
  return <div dangerouslySetInnerHTML={{ __html: data.body }} />; // expect: dom-xss
}
preview.innerHTML = marked.parse(draft()); // expect: dom-xss
preview.innerHTML = converter.makeHtml(draft()); // expect: dom-xss
