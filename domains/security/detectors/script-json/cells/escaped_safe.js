export const page = (state) => `<script>window.state = ${JSON.stringify(state).replace(/</g, "\\u003c")}</script>`;
