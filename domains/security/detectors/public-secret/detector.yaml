id: public-secret
title: A secret that the build hands to every browser
severity: high
class: S7
cwe: [200, 522, 798]
triggers: [pre-commit, pre-edit]
production_only: true
message: the build writes $NAME into the JavaScript that every visitor downloads
resolution: Name it without the public prefix, and use it only on the server. If it was ever deployed, revoke it.
rule:
  any:
    - any: [process.env.$NAME, import.meta.env.$NAME, env.$NAME, 'require("$env/static/public").$NAME']
      constraints: {NAME: {regex: '^(NEXT_PUBLIC|VITE|REACT_APP|EXPO_PUBLIC|NUXT_PUBLIC|GATSBY|VUE_APP|PUBLIC)_'}}
      not: {inside: {kind: import_specifier}}
    - pattern: "$_: $VALUE"
      path: "**/{vite,next,nuxt,astro,rsbuild}.config.*"
      inside: {kind: property_assignment, name: ^(define|env|public|publicRuntimeConfig)$}
      constraints: {VALUE: {any: [&setting {any: [process.env.$NAME, env.$NAME]}, {kind: [call_expression, binary_expression], has: *setting}]}}
    - pattern: '"process.env": $NAME'
      path: "**/{vite,astro,rsbuild}.config.*"
      constraints: {NAME: [process.env, JSON.stringify(process.env)]}
  constraints:
    NAME:
      regex: 'process\.env|(^|_)(SECRET(_ACCESS)?(_KEY|_TOKEN)?|PRIVATE_KEY|PASSWORD|SERVICE_(ROLE_)?KEY|SERVICE_ROLE|(ADMIN|MASTER|SIGNING|ENCRYPTION|WRITE)_(API_)?(KEY|TOKEN)|DATABASE_URL|MONGO(DB)?_UR[IL]|(OPENAI|ANTHROPIC|GEMINI|GROQ|OPENROUTER|DEEPSEEK|MISTRAL|ELEVENLABS|RESEND|SENDGRID|PINECONE|REPLICATE|GITHUB|NOTION|AIRTABLE|BOT)_(API_|ACCESS_)?(KEY|TOKEN))$'
      not: {regex: '_(DISABLED?|ENABLED?|ALLOW|SHOW|HIDE|HAS|USE|REQUIRE|DEMO|TEST|RESET|FORGOT|CHANGE|POSTHOG|SEGMENT|RUDDER\w*|ANALYTICS)_'}
