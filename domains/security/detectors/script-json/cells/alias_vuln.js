const s = JSON.stringify;
export const boot = (page) => `<script type="module">start({ path: ${s(page.path)} })</script>`; // expect: script-json
