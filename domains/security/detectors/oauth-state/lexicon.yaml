# Names of the state value, and of the calls and fields that trade a code for a token.
states: state oauthState stateParam relayState
exchanges: "*exchange* *token *tokenFrom* *tokenBy* *token*Code oauth.access oauth.v2.access validateAuthorizationCode"
grants: grantType clientSecret
# PKCE binds the code to the browser as a state does.
proofs: "*codeVerifier *pkce* *nonce"
# Calls that only unpack or pass on the state, and so check nothing.
unpackers: parse safeParse from atob btoa decode*Component encode* base*Decode decodeBase* String toString split set append URL URLSearchParams
