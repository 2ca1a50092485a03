id: secrets
title: A secret in the code
severity: critical
class: S7
cwe: [798]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
secret: true
message: $LABEL is written in this file
resolution: Read it from the environment or a secret store. If it was ever pushed or shared, revoke it.
rule:
  any:
    - label: a private key
      regex: '-----BEGIN[ \xA0](?:(?:RSA|EC|DSA|OPENSSH|PGP)[ \xA0])?PRIVATE[ \xA0]KEY(?:[ \xA0]BLOCK)?-----(?:[\s"''`+,]|\\+[rn]|(?:Version|Comment): .*)*(?<BODY>(?:[A-Za-z0-9+/]|\\/){40,}(?:(?:[\s"''`+,]|\\+[rn])+(?:[A-Za-z0-9+/=]|\\/){4,})*)'
      constraints: {BODY: {entropy: 4}}
      not: {path: "**/{test,tests,spec,__tests__,fixtures,__fixtures__,testdata,e2e}/**"}
    - label: an AWS access key
      regex: '\b(?<KEY>(?:AKIA|ASIA)[A-Z0-9]{16})\b'
      not: {line: {regex: 'X-Amz-Credential=|AWSAccessKeyId=|[A-Za-z0-9+/]{100}'}}
    - {label: an AWS secret key, regex: '(?i)secret_?access_?key["'']?[ \t]*[:=][ \t]*["'']?(?<KEY>[a-z0-9+/]{40})(?:[^a-z0-9+/\n]|$)', entropy: 4.3}
    - label: a Google API key
      regex: '\b(?<KEY>AIza[\w-]{35})(?:[^\w\n-]|$)'
      not:
        - line: {regex: '(?i)public_|vite_|firebase|maps\.google|[a-z0-9+/]{100}'}
        - file: {regex: 'authDomain|mobilesdk_app_id|GOOGLE_APP_ID'}
    - {label: a Google OAuth secret, regex: '\b(?<KEY>GOCSPX-[\w-]{28})'}
    - {label: an Azure storage key, regex: 'AccountKey=(?<KEY>[A-Za-z0-9+/]{86}==)', not: {line: {regex: devstoreaccount|localhost}}}
    - {label: a DigitalOcean token, regex: '\b(?<KEY>do[opr]_v1_[a-f0-9]{64})\b'}
    - {label: a GitHub token, regex: '\b(?<KEY>gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{70,})'}
    - {label: a GitLab token, regex: '\b(?<KEY>gl(?:pat|rt|dt|ptt)-[\w-]{20,})'}
    - {label: an npm token, regex: '\b(?<KEY>npm_[A-Za-z0-9]{36})\b'}
    - {label: a PyPI token, regex: '\b(?<KEY>pypi-AgEIcHlwaS5vcmc[\w-]{50,})'}
    - {label: a Docker Hub token, regex: '\b(?<KEY>dckr_pat_[\w-]{27,})'}
    - {label: a Stripe key, regex: '\b(?<KEY>[sr]k_live_[A-Za-z0-9]{24,})'}
    - {label: a webhook signing secret, regex: '\b(?<KEY>whsec_[A-Za-z0-9+/]{32,})', not: {path: "**/*.{test,spec}.*"}}
    - {label: a Shopify token, regex: '\b(?<KEY>shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32})\b'}
    - {label: a Square token, regex: '\b(?<KEY>sq0(?:atp|csp)-[\w-]{22,})'}
    - {label: a Slack token, regex: '\b(?<KEY>(?:xox[abprs]|xapp-1-[A-Z0-9]+)-\d{8,}-[A-Za-z0-9-]{20,})'}
    - {label: a Slack webhook, regex: 'hooks\.slack\.com/services/T\w+/B\w+/(?<KEY>[A-Za-z0-9]{24})'}
    - {label: a Discord webhook, regex: 'discord(?:app)?\.com/api/webhooks/\d{17,}/(?<KEY>[\w-]{60,})'}
    - {label: a Telegram bot token, regex: '\d{8}:(?<KEY>AA[\w-]{33})(?:[^\w\n-]|$)'}
    - {label: a SendGrid key, regex: '\b(?<KEY>SG\.[\w-]{22}\.[\w-]{43})'}
    - {label: a Resend key, regex: '\b(?<KEY>re_[A-Za-z0-9]{8}_[A-Za-z0-9]{24})\b'}
    - {label: a Mailchimp key, regex: '\b(?<KEY>[a-f0-9]{32}-us\d{1,2})\b'}
    - {label: a Twilio token, regex: '(?i)twilio_?auth_?token["'']?[ \t]*[:=][ \t]*["'']?(?<KEY>[a-f0-9]{32})\b'}
    - {label: an OpenAI key, regex: '\b(?<KEY>sk-(?:proj|svcacct|admin)-[\w-]{40,}|sk-[A-Za-z0-9]{20}T3BlbkFJ[A-Za-z0-9]{20})'}
    - {label: an Anthropic key, regex: '\b(?<KEY>sk-ant-[a-z]+\d\d-[\w-]{80,})'}
    - {label: a Hugging Face token, regex: '\b(?<KEY>hf_[A-Za-z0-9]{34})\b', entropy: 4.2}
    - {label: a Groq key, regex: '\b(?<KEY>gsk_[A-Za-z0-9]{52})\b'}
    - {label: a Supabase key, regex: '\b(?<KEY>sbp_[a-f0-9]{40}|sb_secret_[\w-]{31,})'}
    - {label: a PlanetScale credential, regex: '\b(?<KEY>pscale_(?:pw|tkn|oauth)_[\w.-]{32,})'}
    - {label: a Databricks token, regex: '\b(?<KEY>dapi[a-f0-9]{32})\b'}
    - {label: a Doppler token, regex: '\b(?<KEY>dp\.(?:pt|sa|st(?:\.[\w-]+)?)\.[A-Za-z0-9]{40,})'}
    - {label: a Vault token, regex: '\b(?<KEY>hvs\.[\w-]{90,})'}
    - {label: a Linear key, regex: '\b(?<KEY>lin_api_[A-Za-z0-9]{40})\b'}
    - {label: a Notion token, regex: '\b(?<KEY>ntn_\d{11}[A-Za-z0-9]{35})\b'}
    - {label: a Postman key, regex: '\b(?<KEY>PMAK-[a-f0-9]{24}-[a-f0-9]{34})\b'}
    - {label: a Sentry token, regex: '\b(?<KEY>sntryu_[a-f0-9]{64}|sntrys_eyJ[\w+/=]{60,})'}
    - {label: a Grafana token, regex: '\b(?<KEY>glsa_[A-Za-z0-9]{32}_[a-f0-9]{8})\b'}
    - label: the password of a hosted database
      regex: '://[\w.-]*:(?<KEY>[\w%+=~.-]{12,})@[\w.-]*\.(?:mongodb\.net|neon\.tech|supabase\.co|rds\.amazonaws\.com|upstash\.io|rlwy\.net)'
      constraints: {KEY: {regex: '\d'}}
  at: KEY
  constraints:
    KEY:
      entropy: 3
      not: {regex: '(?i)example|sample|placeholder|your|dummy|fake|redacted|changeme|password|xxxxx|000000|1234567|abcdefg'}
