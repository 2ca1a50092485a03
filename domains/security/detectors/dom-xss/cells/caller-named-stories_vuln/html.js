export function show(node, markup) {
  node.innerHTML = markup; // expect: dom-xss
}
