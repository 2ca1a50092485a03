exports.link = (href) => '<a href="' + href + '">';
