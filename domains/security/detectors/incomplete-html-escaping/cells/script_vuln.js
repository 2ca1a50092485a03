exports.state = (state) => `<script>state = ${JSON.stringify(state)}</script>`; // expect: incomplete-html-escaping
exports.config = (config) => "<script>config = " + JSON.stringify(config) + "</script>"; // expect: incomplete-html-escaping
