const s = JSON.stringify;

export const page = (post) => `<script>window.post = ${s(post)}</script>`; // expect: incomplete-html-escaping
export const boot = (config) => `<script>window.config = ${JSON.stringify(config)}</script>`;
