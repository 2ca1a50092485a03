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
      regex: '-----BEGIN[ \xA0](?:(?:RSA|EC|DSA|OPENSSH|PGP|ENCRYPTED)[ \xA0])?PRIVATE[ \xA0]KEY(?:[ \xA0]BLOCK)?-----(?:[\s"''`+,]|\\+[rn]|(?:Version|Comment): .*|(?:Proc-Type|DEK-Info): [\w,-]+)*(?<BODY>(?:[A-Za-z0-9+/]|\\/){40,}(?:(?:[\s"''`+,]|\\+[rn])+(?:[A-Za-z0-9+/=]|\\/){4,})*)'
      constraints: {BODY: {entropy: 4}}
      not: {path: "**/{test,tests,spec,__tests__,fixtures,__fixtures__,testdata,e2e}/**"}
      doubt:
        the key is encrypted, and is as safe as its passphrase: {regex: '\A[^\n]*ENCRYPTED|Proc-Type: 4,ENCRYPTED'}
        its path says that it is for localhost or for development: {path: "**/*{localhost,local.,dev-,-dev,dev.,development,self-signed,selfsigned,snakeoil}*{,/**}"}
    - {label: a private key, regex: 'Private-Lines: \d+\s+(?<BODY>[A-Za-z0-9+/=]{40,}(?:\n[A-Za-z0-9+/=]{4,}$)*)', file: {regex: PuTTY-User-Key-File}}
    - {label: a private key, regex: '\b(?<KEY>AGE-SECRET-KEY-1[A-Z0-9]{58})'}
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
    - label: a GitHub token
      regex: '\b(?<KEY>gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{70,})'
      doubt: &checksum
        its checksum is wrong, so it may be made up: {regex: '\A[a-z]{3}_[A-Za-z0-9]{36}\z', not: {checksum: crc32-base62}}
    - {label: a GitLab token, regex: '\b(?<KEY>gl(?:pat|rt|dt|ptt|oas|cbt|agent|soat|imt|ft)-[\w-]{20,})'}
    - {label: an npm token, regex: '\b(?<KEY>npm_[A-Za-z0-9]{36})\b', doubt: *checksum}
    - {label: a registry token, regex: '(?:_authToken=|npmAuthToken: "?)(?<KEY>[\w+/=.-]{32,})', not: {regex: '(npm|gh.|github_pat)_|glpat-'}}
    - {label: a PyPI token, regex: '\b(?<KEY>pypi-AgEIcHlwaS5vcmc[\w-]{50,})'}
    - {label: a Docker Hub token, regex: '\b(?<KEY>dckr_[po]at_[\w-]{27,})'}
    - {label: a Stripe key, regex: '\b(?<KEY>[sr]k_live_[A-Za-z0-9]{24,})'}
    - {label: a webhook signing secret, regex: '\b(?<KEY>whsec_[A-Za-z0-9+/]{32,})', not: {path: "**/*.{test,spec}.*"}}
    - {label: a Shopify token, regex: '\b(?<KEY>shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32})\b'}
    - {label: a Square token, regex: '\b(?<KEY>sq0(?:atp|csp)-[\w-]{22,})'}
    - {label: a Slack token, regex: '\b(?<KEY>(?:xox[abeprs]|xapp-1-[A-Z0-9]+)-\d{8,}-[A-Za-z0-9-]{20,})'}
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
    - {label: a Grafana token, regex: '\b(?<KEY>glsa_[A-Za-z0-9]{32}_[a-f0-9]{8}|glc_eyJ[A-Za-z0-9+/=]{60,})'}
    - {label: an Amazon Bedrock key, regex: '\b(?<KEY>ABSKQmVkcm9ja0FQSUtleS[A-Za-z0-9+/]{80,})'}
    - {label: an Azure client secret, regex: '(?:^|["''= ])(?<KEY>[\w~.-]{3}[78]Q~[\w~.-]{31,34})(?:["'' ]|$)'}
    - {label: an Azure key, regex: '\b(?<KEY>[A-Za-z0-9]{52}JQQJ99[A-Za-z0-9]{26})\b'}
    - {label: an Azure access key, regex: 'SharedAccessKey=(?<KEY>[A-Za-z0-9+/]{43}=)'}
    - {label: a Google refresh token, regex: '(?:^|["''= ])(?<KEY>1//0[\w-]{90,})'}
    - {label: a Cloudflare token, regex: '\b(?<KEY>cf(?:k|ut|at)_[A-Za-z0-9]{48})\b'}
    - {label: a Vercel token, regex: '\b(?<KEY>vc[pciark]_[A-Za-z0-9]{50,}|vercel_blob_rw_[A-Za-z0-9]{16}_[A-Za-z0-9]{28,})'}
    - {label: a Netlify token, regex: '\b(?<KEY>nf[pcoub]_[A-Za-z0-9]{36})\b'}
    - {label: a Fly.io token, regex: '\b(?<KEY>fm2_[A-Za-z0-9+/]{100,}|fo1_[\w-]{43})'}
    - {label: a Heroku token, regex: '\b(?<KEY>HRKU-[\w-]{36,})'}
    - {label: a Deno Deploy token, regex: '\b(?<KEY>dd[pow]_[A-Za-z0-9]{36})\b'}
    - {label: a Neon key, regex: '\b(?<KEY>napi_[a-z0-9]{64})\b'}
    - {label: a Convex deploy key, regex: '\bprod:[a-z0-9-]+\|(?<KEY>eyJ[A-Za-z0-9+/=]{40,})'}
    - {label: a Prisma Accelerate key, regex: 'prisma-data\.net/\?api_key=(?<KEY>eyJ[\w.-]{100,})'}
    - {label: a Pulumi token, regex: '\b(?<KEY>pul-[a-f0-9]{40})\b'}
    - {label: a Terraform token, regex: '\b(?<KEY>[A-Za-z0-9]{14}\.atlasv1\.[\w-]{60,})'}
    - {label: a Tailscale key, regex: '\b(?<KEY>tskey-(?:auth|api|client)-[A-Za-z0-9]{10,}-[A-Za-z0-9]{25,})'}
    - {label: a 1Password token, regex: '\b(?<KEY>ops_eyJ[\w+/-]{200,})'}
    - {label: a CircleCI token, regex: '\b(?<KEY>CCI(?:PAT|PRJ)_[A-Za-z0-9]{20,}_[a-f0-9]{40})'}
    - {label: a Sonar token, regex: '\b(?<KEY>sq[apu]_[a-f0-9]{40})\b'}
    - {label: an Atlassian token, regex: '\b(?<KEY>AT[AC]TT3[\w=-]{150,})'}
    - {label: a Figma token, regex: '\b(?<KEY>figd_[\w-]{40})'}
    - {label: a HubSpot token, regex: '\b(?<KEY>pat-(?:na|eu)\d-[a-f0-9-]{36})'}
    - {label: a Contentful token, regex: '\b(?<KEY>CFPAT-[\w-]{43})'}
    - {label: a Cloudinary secret, regex: 'cloudinary://\d{12,}:(?<KEY>[\w-]{27})@'}
    - {label: a Mapbox secret token, regex: '\b(?<KEY>sk\.eyJ[\w-]{50,}\.[\w-]{22})'}
    - {label: a PostHog personal key, regex: '\b(?<KEY>ph[xs]_[A-Za-z0-9]{43,})'}
    - {label: a New Relic key, regex: '\b(?<KEY>NRAK-[A-Z0-9]{27})\b'}
    - {label: a Brevo key, regex: '\b(?<KEY>x(?:key|smtp)sib-[a-f0-9]{64}-[A-Za-z0-9]{16})'}
    - {label: a Paddle key, regex: '\b(?<KEY>pdl_live_apikey_[a-z0-9]{26}_[A-Za-z0-9]{22}_[A-Za-z0-9]{3})'}
    - {label: a Polar token, regex: '\b(?<KEY>polar_[op]at_[\w-]{43})'}
    - {label: a Trigger.dev key, regex: '\b(?<KEY>tr_(?:prod|pat)_[A-Za-z0-9]{20,})'}
    - {label: an Inngest key, regex: '\b(?<KEY>signkey-prod-[a-f0-9]{64})'}
    - {label: an OpenRouter key, regex: '\b(?<KEY>sk-or-v1-[a-f0-9]{64})'}
    - {label: an xAI key, regex: '\b(?<KEY>xai-[A-Za-z0-9]{80})\b'}
    - {label: a Perplexity key, regex: '\b(?<KEY>pplx-[A-Za-z0-9]{48})\b'}
    - {label: a Replicate token, regex: '\b(?<KEY>r8_[A-Za-z0-9]{37})\b'}
    - {label: an NVIDIA key, regex: '\b(?<KEY>nvapi-[\w-]{64})'}
    - {label: a Pinecone key, regex: '\b(?<KEY>pcsk_[A-Za-z0-9]{5,7}_[A-Za-z0-9]{60,})'}
    - {label: a LangSmith key, regex: '\b(?<KEY>lsv2_(?:pt|sk)_[a-f0-9]{32}_[a-f0-9]{10})'}
    - {label: a Tavily key, regex: '\b(?<KEY>tvly-(?:prod-|dev-)?[A-Za-z0-9]{32,})'}
    - label: a service's token
      regex: '\b(?<KEY>eyJ[\w-]{10,}\.(?<CLAIMS>eyJ[\w-]{20,})\.[\w-]{40,})'
      any:
        - constraints: {CLAIMS: {decoded: {regex: '"role": ?"service_role"', not: {regex: supabase-demo}}}}
        - constraints: {CLAIMS: {decoded: {regex: '"role": ?"(admin|service|root)|"a": ?"rw"', not: {regex: '"exp"|supabase-demo'}}}}
          not: &sample {path: "**/{*.{md,mdx,snap,{test,spec,e2e,stories,mock}.*},*{example,sample,template,.test}*,{test,tests,__tests__,e2e,fixtures,__fixtures__,testdata,mocks,__mocks__,example,examples,docs}/**}"}
          doubt: nothing shows that a service still accepts it
    - label: the password of a connection string
      regex: '\b(?:postgres(?:ql)?|mysql|mariadb|mongodb(?:\+srv)?|rediss?|amqps?|mssql|clickhouse|smtps?|s?ftp|ldaps?|https?)://[\w.%-]*:(?<KEY>[\w%+=~.!*^-]{8,})@(?<HOST>[\w.-]+)'
      constraints:
        KEY: {regex: '\d'}
        HOST: {regex: '\.', not: {regex: '(?i)localhost|^(127|0)\.|example|\.(test|invalid|local)$|docker|your|domain|xxx'}}
      any:
        - constraints: {KEY: {regex: '.{12}'}, HOST: {regex: '\.(mongodb\.net|neon\.tech|supabase\.com?|amazonaws\.com|upstash\.io|rlwy\.net|psdb\.cloud|aivencloud\.com|render\.com|cockroachlabs\.cloud|ondigitalocean\.com|azure\.com|redislabs\.com|redis-cloud\.com)$'}}
        - {not: *sample, doubt: nothing shows that this host is a real one}
    - label: a random value under a secret's name
      regex: '(?i)^[ \t-]*(?:export |ENV )?["'']?(?<NAME>[\w.-]*(?:secret|token|password|passwd|passphrase|(?:api|private|secret|access|signing|encryption|master|license|admin|service|auth)[_-]?key))["'']?[ \t]*[:=][ \t]*["'']?(?<KEY>[\w+/=~.!@#%^&*-]{16,200})["'']?,?[ \t]*(?:#.*)?$'
      path: "**/{.env,.env.*,*.env,.envrc,.dev.vars,Dockerfile,*.{yml,yaml,toml,ini,properties,tfvars,conf},{config,settings,secrets,credentials,appsettings,serverless,wrangler,vercel,app,mcp,.mcp}{,.*}.{json,jsonc},config/*.json}"
      constraints:
        NAME: {not: {regex: '(?i)public|publishable|^(vite|react_app|gatsby)_|anon|test|dev_|page|cursor'}}
        KEY: {entropy: 3.5, all: [{regex: '\d.*[A-Za-z].*\d.*[A-Za-z]'}], not: {regex: '(?i)secret|token|test|local|^[a-z]+([_.-][a-z]+){2}|^pk[_.]|^\.?/'}}
      not: [*sample, {file: {regex: '^(openapi|swagger):'}}, {path: "**/{*{dev,local,ci}[._-]*{yml,yaml},.github/**,.env.{dev*,ci}}"}]
      doubt: the value has no known format, and only its name says that it is secret
  at: KEY
  constraints:
    KEY:
      entropy: 3
      not: {regex: '(?i)example|sample|placeholder|your|dummy|fake|redacted|changeme|password|xxxxx|000000|1234567|abcdefg'}
  doubt:
    it stands as the placeholder of a field:
      any: [{line: {regex: '(?i)placeholder\s*[=:]'}}, {regex: '\A-----BEGIN', file: {regex: 'placeholder=\{\w*[kK]ey'}}]
      not: {checksum: crc32-base62}
    it stands in a test or a mock:
      path: "**/{*.{test,spec,e2e,e2e-spec,stories,mock,fixture}.*,*.snap,{test,tests,spec,__tests__,e2e,fixtures,__fixtures__,testdata,mock,mocks,__mocks__}/**}"
      not: {checksum: crc32-base62}
