export function head(post: Post) {
  return `<script type="application/ld+json">${JSON.stringify({ headline: post.title }, null, 2)}</script>`; // expect: script-json
}
