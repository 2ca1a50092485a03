exports.configure = (options, request) => {
  if (options.allowSelfSigned) request.rejectUnauthorized = false;
};
