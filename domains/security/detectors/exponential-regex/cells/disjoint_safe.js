exports.QUOTED = /"(\\.|[^"\\])*"/g;
