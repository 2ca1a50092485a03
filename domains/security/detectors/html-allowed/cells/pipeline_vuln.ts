export const toHtml = unified().use(remarkParse).use(remarkRehype).use(rehypeRaw).use(rehypeStringify); // expect: html-allowed
