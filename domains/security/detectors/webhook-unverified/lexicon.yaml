# A route, file or function is a webhook's receiver if its name holds one of
# `webhooks`, or one of `senders` and one of `events`.
webhooks: "*webhook* *slashCommand* ipn"
senders: >-
  *stripe* *slack* *github* *gitlab* *shopify* *twilio* *paddle* *paypal* *lemonsqueezy* *clerk* *svix* *discord* *telegram* *sendgrid*
  *mailgun* *resend* *postmark* *razorpay* *hubspot* *zoom* *linear* *sns*
events: "*event* *hook *notification* *interaction* *interactive* *command* *inbound*"
# A handler that reads one of these fields manages a user's webhooks, and receives none.
settings: "*webhookUrl *webhookId url targetUrl endpointUrl subscriberUrl"
# Calls that check a sender, and names of what they check.
verifiers: "*verify* *verified *signature* *hmac* constructEvent* webhook.unwrap timingSafeEqual *validate*Request* *validate*Webhook* *valid*Webhook* *authenticate* *basicAuth* *allowlist* *whitelist*"
signatures: "*signature* *sig"
secrets: "*secret* *signature* *sig *hmac* *token *apiKey *authorization* *authHeader *password *digest *hash"
