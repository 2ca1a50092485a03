export const page = (config) => `<script>window.config = ${JSON.stringify(config)}; window.tabs = ${JSON.stringify(["a"])}</script>`;
