exports.state = (state) => `<script>state = ${JSON.stringify(state).replace(/</g, "\\u003c")}</script>`;
exports.fixed = () => `<script>mode = ${JSON.stringify("dark")}</script>`;
