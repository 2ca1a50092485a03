# An option is unsafe when off if it is one of `protections`, or joins a word of
# `enforcing` to one of `subjects`. It is unsafe when on if it is one of
# `hazards`, or joins a word of `relaxing` to one of `subjects`.
protections: rejectUnauthorized httpOnly sanitize sanitizeHtml escapeHtml strictSSL
hazards: "insecure* unsafe* dangerously* allowUnsafe* allowInsecure* allowUnsigned* allowUnverified* allowAnonymous* allowUnauthenticated* allowHtml"
enforcing: "enforce* require* verify* validate* check* must* need* shouldVerify* shouldCheck* shouldEnforce* shouldValidate* *required *enforced"
relaxing: "skip* disable* bypass* ignore* no* without*"
subjects: >-
  *fa* *mfa* *twoFactor* *otp* *totp* *auth* *authentication* *authorization* *login* *session* *signature* *csrf* *tls* *ssl* *https* *cert* *certificate*
  *owner* *ownership* *permission* *access* *admin* *role* *scope* *membership* *password* *captcha* *verification* *verified* *expiration* *expiry* *audience* *issuer* *nonce* *pkce* *origin*
