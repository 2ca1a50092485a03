exports.connect = function ({ host, skipTlsCheck = true }) {};
