# What the headers detector knows of headers and of the frameworks that set them.

headers:
  - name: Content-Security-Policy
    risk: injected scripts run unhindered
    example: default-src 'self'
  - name: Strict-Transport-Security
    risk: a first request over plain HTTP can be intercepted
    example: max-age=63072000; includeSubDomains
  - name: X-Content-Type-Options
    risk: a browser may run an upload as a script
    example: nosniff
  - name: X-Frame-Options
    risk: another site can frame the page and steal clicks
    example: DENY
    or_directive: {header: Content-Security-Policy, names: [frame-ancestors, frameAncestors]}
  - name: Referrer-Policy
    risk: addresses, with any tokens in them, may leak to other sites
    example: strict-origin-when-cross-origin
  - name: Permissions-Policy
    risk: embedded content may ask for the camera, microphone or location
    example: camera=(), microphone=(), geolocation=()

# Functions and methods that take a header's name and then its value.
setters: [set, append, header, setHeader, appendHeader, setResponseHeader, appendResponseHeader]
# Headers set on a variable or property whose name starts so go to the server, not to the browser.
requests: req* request*
# Properties that hold a header's name, beside a `value`.
name_keys: [key, name, header]

# Middleware that sets headers. `options` are the keys of its options that switch a header
# off (false) or on; as members of the module they are middleware for that header alone.
libraries:
  - modules: [helmet, "@fastify/helmet", fastify-helmet, koa-helmet]
    exports: ["", fastifyHelmet]
    sets:
      - header: Content-Security-Policy
        options: [contentSecurityPolicy]
        default: true
        directives: [frame-ancestors]
        directives_unless_false: useDefaults
        unless_true: reportOnly
      - {header: Strict-Transport-Security, options: [strictTransportSecurity, hsts], default: true}
      - {header: X-Content-Type-Options, options: [xContentTypeOptions, noSniff], default: true}
      - {header: X-Frame-Options, options: [xFrameOptions, frameguard], default: true}
      - {header: Referrer-Policy, options: [referrerPolicy], default: true}
  - modules: [hono/secure-headers, "@hono/hono/secure-headers"]
    exports: [secureHeaders]
    sets:
      - {header: Content-Security-Policy, options: [contentSecurityPolicy]}
      - {header: Strict-Transport-Security, options: [strictTransportSecurity], default: true}
      - {header: X-Content-Type-Options, options: [xContentTypeOptions], default: true}
      - {header: X-Frame-Options, options: [xFrameOptions], default: true}
      - {header: Referrer-Policy, options: [referrerPolicy], default: true}
      - {header: Permissions-Policy, options: [permissionsPolicy]}

# For `prevent init`: where headers are usually set. A `likely` file is suggested as it is,
# a `possible` one only if it sets one of the headers above.
suggest:
  likely: ["**/next.config.{js,mjs,cjs,ts,mts}", "**/_headers"]
  possible:
    - "**/vercel.json"
    - "**/{middleware,proxy,server,app,main,index,hooks.server,entry.server}.{js,mjs,cjs,ts,mts,tsx}"
    - "**/*{[hH]eaders,[hH]elmet,[sS]ecurity}*.{js,mjs,cjs,ts,mts}"
  never: ["**/{node_modules,dist,build,test,tests,__tests__,fixtures,examples,cells}/**", "**/*.{test,spec,d}.*"]
