export const answer = (user, realm, password, qop) => ({ qop, first: md5(`${user}:${realm}:${password}`) });
