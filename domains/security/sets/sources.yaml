# Where untrusted data comes from. In a set that names a kind of value, such as
# node-request, the first entry that fits decides.

router-handler:
  - parameter: {index: 0, passed_to: '$_.(get|post|put|patch|delete|del|all|head|options)("/*", $$$, $FUNCTION)'}
  - parameter: {index: 0, passed_to: '(app|router|server|fastify).(use|route)($$$, $FUNCTION)'}
  - parameter: {index: 0, passed_to: '$$$.(createServer|createSecureServer|onRequest)($$$, $FUNCTION)'}
  - parameter: {index: 0, passed_to: '(*server*).on("request|upgrade", $FUNCTION)'}
  - parameter: {index: 0, passed_to: '$<http-server>.on("request", $FUNCTION)'}
  - parameter: {index: 0, passed_to: 'new require("http|https").Server($$$, $FUNCTION)'}
  - parameter: {index: 0, passed_to: 'require("http|https").Server($$$, $FUNCTION)'}

http-server:
  - $$$.createServer()
  - new require("http|https").Server()

# The request of Node http, Express, Fastify, Restify, hapi and Next.js API routes; Koa's context too.
node-request:
  # A validator stands before the handler, and may have rejected the data.
  - parameter: {index: 0, passed_to: '$_.(get|post|put|patch|delete|all)($_, $$$, $BEFORE, $$$, $FUNCTION)'}
    constraints: {BEFORE: {regex: '(?i)valid|schema|celebrate|sanitiz|\b(check|body|param|query)\('}}
    weak: true
  - parameter: {index: 0, passed_to: $_.route($FUNCTION)}
    constraints: {FUNCTION: {regex: '\b(schema|validate)\b'}}
    weak: true
  - set: router-handler
  - parameter: {named: [req]}
  - parameter: {named: [request], beside: [response, res, reply, h, next]}
  - parameter: {typed: [Request, IncomingMessage, NextApiRequest, FastifyRequest, VercelRequest, ExpressRequest]}
  - parameter: {decorated: [Req, Request]}
  - parameter: {fields: [req]}
  - $<koa-context>.(request|req)
  - this.(request|req)
  - {parameter: {named: [request]}, weak: true}

koa-context:
  - set: router-handler
  - parameter: {named: [ctx], beside: [next]}
  - {parameter: {named: [ctx]}, weak: true}

# A ctx that stands as Koa's does. Other frameworks use the name too, and validate it elsewhere.
koa-request:
  - weak: true
    any:
      - parameter: {named: [ctx], beside: [next]}
      - parameter: {named: [ctx]}
        files: ["**/{controller,middleware}*/**", "**/*{controller,Controller,middleware}*"]

# The Fetch API's Request: Next.js route handlers and middleware, Remix, SvelteKit, Astro, workers.
web-request:
  - parameter: {index: 0, exported_as: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS, middleware]}
  - parameter: {typed: [Request, NextRequest]}
  - parameter: {named: [req, request]}
  - parameter: {fields: [req, request]}
  - $<web-request>.clone()
  - $<hono-request>.raw

hono-request:
  - $<router-handler>.req
  - parameter: {named: [c], fields: [req]}

holders:
  - parameter: {named: [req, request]}

request-url:
  - new URL($<web-request>.url)
  - new URL($<node-request>.(url|originalUrl))
  - $<web-request>.nextUrl
  - $<request-url>.clone()
  - $$$.parse($<node-request>.(url|originalUrl))

# Data that the sender can make an object or an array.
request-objects:
  - $<node-request>.(query|body|payload)
  - $<koa-request>.query
  - $<web-request>.json()
  - $<hono-request>.(json|parseBody)()
  - $<request-url>.query
  - $$$.(readBody|getQuery)(event)
  - parameter: {decorated: [Query, Body]}
  - parameter: {directive: use server}
  - parameter: {exported_as: [getServerSideProps], fields: [query]}

request-input:
  - set: request-objects
  - $<node-request>.(params|cookies|querystring|search)
  - $<node-request>.param()
  - $<koa-request>.params
  - $<node-request>.(file|files).(originalname|originalFilename)
  - {pattern: $<node-request>.files.$_.name, local: true}
  - $<web-request>.(text|formData)()
  - $<hono-request>.(query|queries|param|text|formData)()
  - {pattern: $<hono-request>.valid(), weak: true}
  - $<request-url>.(searchParams|search)
  - $$$.getRouterParam(event)
  - parameter: {decorated: [Param, Args]}
  - parameter: {index: 0, passed_to: '$<node-request>.on("data", $FUNCTION)'}
  - parameter: {exported_as: [GET, POST, PUT, PATCH, DELETE, loader, action, getServerSideProps], fields: [params, searchParams]}
  - parameter: {exported_as: [default, generateMetadata], fields: [params, searchParams]}
    files: ["**/app/**/{page,layout}.*"]
  - parameter: {index: 0, fields: [input], passed_to: $_.(query|mutation|subscription)($FUNCTION), schema_from: [input]}
  - parameter: {index: 0, fields: [parsedInput], passed_to: $_.(action|stateAction)($FUNCTION), schema_from: [schema, inputSchema]}
  - parameter: {index: 0, fields: [queryStringParameters, pathParameters, body], exported_as: [handler]}
    weak: true
  - parameter: {exported_as: [load, GET, POST], fields: [url]}
    files: ["**/+{page,layout,server}*"]
    weak: true
  - weak: true
    any:
      - parameter: {passed_to: '(socket|ws).on($_, $FUNCTION)'}
      - parameter: {index: 0, passed_to: '$<connection>.on($_, $FUNCTION)'}
      - parameter: {index: 1, named: [args], beside: [_, parent, root, _parent, _root]} # a GraphQL resolver
      - parameter: {index: 1, passed_to: '(*form*).parse($<node-request>, $FUNCTION)'}
      - parameter: {index: 2, passed_to: '$_.on("file", $FUNCTION)'}

connection:
  - parameter: {index: 0, passed_to: '$_.on("connection", $FUNCTION)'}

# The path as it was sent. URL has resolved its dot segments; Node has not.
request-path:
  - $<node-request>.(url|originalUrl|path|pathname)
  - $<node-request>.getPath()
  - $<node-request>._parsedUrl
  - $<koa-request>.(url|originalUrl|path)
  - $$$.(parseurl|parseUrl)($<node-request>)

request-headers:
  - $<node-request>.(headers|header|hostname)
  - $<node-request>.(get|header)($_)
  - $<web-request>.headers
  - parameter: {decorated: [Headers]}

request-data:
  - set: request-input
  - set: request-path
  - set: request-headers

# Any other argument of a function that takes a request and a response, as a router passes its route's parameters.
route-arguments:
  - {parameter: {index: 2, beside: [res, response], named: [params, details, match, matches, route, tokens, args, query]}, weak: true}

browser-location:
  - globalThis.location
  - document.location
  - new URL($<browser-location>)
  - new URL($<browser-location>.href)
  - require("react-router*|@remix-run/react").useLocation()

# What a link to the page can set.
browser-input:
  - $<browser-location>.(search|hash|searchParams)
  - $_.exec($<browser-location>.href)
  - $<browser-location>.href.(split|match|substring|substr|slice)($_)
  - require("next/navigation|react-router*|@remix-run/react").useSearchParams()
  - {pattern: 'require("next/navigation|react-router*|@remix-run/react").useParams()', local: true}
  - require("next/router").useRouter().query
  - require("next/router").query
  - this.$route.(query|params|hash)
  - weak: true
    local: true
    any:
      - globalThis.name
      - document.(referrer|cookie)
      - parameter: {index: 0, fields: [data], passed_to: '$$$.addEventListener("message", $FUNCTION)'}
      - parameter: {index: 0, fields: [originalEvent], passed_to: '$_.(on|bind)("message", $FUNCTION)'}
      - $_.(clipboardData|dataTransfer).getData()

browser-url:
  - $<browser-location>.(href|pathname)
  - document.(URL|documentURI|baseURI)

# Text that was safe in the page, and is markup again if it is written back as HTML.
dom-text:
  - $_.(textContent|innerText)
  - $_.(getAttribute|attr|prop)("data-*|title|alt|href|src|value|name|label|placeholder|aria-*")
  - $_.dataset.$_
  - $<jquery>.(text|val)()
  - {pattern: $_.(text|val)(), unless: '(res*|req*|r|blob|file).text()'}
  - (option|opt|*Option).(text|label|value)
  - $<jquery>.data($_)
  - $_.target.value
  - this.(value|text|title)
  - $_.alt
  - $_.files.$_.name
  - (*input|*inputEl*|*textarea|*field|el|elem|element).value
  - $_.(*input|*inputEl*|*textarea|el|element).value
  - document.(getElementById|querySelector)().value

# What others wrote and the page shows: the name of an upload, a message, an answer that it fetched.
page-data:
  - file.(name|fileName|filename)
  - parameter: {index: 0, named: [e, ev, evt, event], fields: [data]}
  - $_.(responseText|responseJSON)
  - globalThis.fetch().json()
  - (res|response|resp|r).json()
  - (localStorage|sessionStorage).getItem()
  - parameter: {index: 0, passed_to: '(jQuery|$).(get|getJSON|post|ajax)().(done|then|success)($FUNCTION)'}
  - parameter: {index: 0, passed_to: '(jQuery|$).(get|getJSON|post|ajax)($$$, $FUNCTION)'}

# Markdown may hold HTML, and these renderers pass it on.
rendered-markdown:
  - require("marked|snarkdown")($_)
  - require("marked").(marked|parse|parseInline)($_)
  - require("marked").marked.(parse|parseInline)($_)
  - $_.makeHtml($_)

# Records that a component or a handler has loaded. Following Prisma's too would slow a large application by 3%.
stored-data:
  - $$$.(useQuery|useSWR|useLoaderData)()
  - $_.(findById|findByPk|findOne|findAll)()

# The settings that an object was made with, perhaps in another file.
instance-options:
  - this.(options|opts|settings|_options)

jquery:
  - (jQuery|$)($_)
  - $<jquery>.(find|children|parent|parents|closest|first|last|eq|filter|next|prev|siblings|clone|empty|addClass|removeClass|css|attr|show|hide|appendTo|append|html)()
  - {pattern: $*, weak: true}
  - {pattern: $_.$*, weak: true}

file-names:
  - $<fs>.(readdir|readdirSync|readdirAsync)()
  - parameter: {index: 1, passed_to: '$<fs>.readdir($$$, $FUNCTION)'}

archive-entries:
  - parameter: {index: 0, fields: [path, name, fileName, linkname, linkpath], passed_to: '$_.(on|once)("entry", $FUNCTION)'}
  - $_.entryName
  - $_.getEntries()
  - weak: true
    local: true
    any:
      - require("unzipper").Open.$_().files
      - $_.pipe(require("unzipper").Parse())
      - Object.(keys|values|entries)($<zip>.files)
      - $<zip>.(files|entries)
      - parameter: {passed_to: '$<zip>.forEach($FUNCTION)'}
      - require("decompress")()
      - (entry|zipEntry).(fileName|filename|path)
      - header.(name|linkname)

zip:
  - require("jszip").loadAsync()
  - new require("jszip|node-zip")()
  - (zip|*Zip|zipFile|archive)

# A parameter of a function that other code may call with anything.
public-parameters:
  - {parameter: {public: true}, weak: true}
  - {parameter: {passed_to: '_createClass($$$, $FUNCTION)'}, weak: true, local: true} # a method, once compiled

# The same, only in a package that is published.
library-parameters:
  - {parameter: {public: true, published: true}, weak: true}

props:
  - {pattern: this.props, weak: true, local: true}

# URLs that users have stored.
stored-urls:
  - (*webhook*|*hook|*subscription|*feed|*integration).(url|endpoint|targetUrl|callbackUrl)
  - $_.(webhookUrl|webhookURL|feedUrl)
