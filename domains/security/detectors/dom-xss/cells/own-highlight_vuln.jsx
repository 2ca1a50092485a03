const highlight = (text, word) => text.replaceAll(word, `<mark>${word}</mark>`);

export function Result({ hit }) {
  return <p dangerouslySetInnerHTML={{ __html: highlight(hit.body, "a") }} />; // expect: dom-xss
}
