export const clean = (html: string) => html.replace(/<!--[\s\S]*?-->/g, ""); // expect: incomplete-html-escaping
export const hasScript = (html: string) => /<script[^>]*>.*?<\/script>/i.test(html); // expect: incomplete-html-escaping
