exports.clean = (name) => path.normalize(name).replace(/(\.\.\/)+/, "");
