exports.decode = (text) => text.replace(/&lt;/g, "<").replace(/&amp;/g, "&");
