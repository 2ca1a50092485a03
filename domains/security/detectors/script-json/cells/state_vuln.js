export const page = (state) => `<script>window.state = ${JSON.stringify(state)}</script>`; // expect: script-json
