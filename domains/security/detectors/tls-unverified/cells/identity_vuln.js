exports.open = (host) => tls.connect({ host, checkServerIdentity() {} }); // expect: tls-unverified
