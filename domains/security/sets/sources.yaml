# Where untrusted data comes from. In a set that names a kind of value, such as
# node-request, the first entry that fits decides. The files in ../frameworks add to these sets.

router-handler:
  - parameter: {index: 0, handles: [express, koa, hono, fastify, node]}

# The request of Node http, and of the frameworks that build on it.
node-request:
  - parameter: {typed: [Request, ExpressRequest]}
  - parameter: {named: [req, request], beside: [res, response, reply, h, next], untyped: true}
    uses: [express, fastify, hapi, nextjs, nestjs]
  # A serverless function, whose host brings the framework.
  - parameter: {named: [req, request], beside: [res, response], untyped: true, exported_as: [default, handler]}
  - $<koa-context>.(request|req)
  - weak: true
    any:
      - parameter: {named: [req, request], untyped: true}
      - parameter: {fields: [req]}
      - this.(request|req)

koa-context:
  - parameter: {index: 0, handles: express} # a router that is known by its shape alone
  - {parameter: {named: [ctx]}, weak: true}

# A ctx that stands as Koa's does. Other frameworks use the name too, and validate it elsewhere.
koa-request:
  - weak: true
    any:
      - parameter: {named: [ctx], beside: [next]}
      - parameter: {named: [ctx]}
        files: ["**/{controller,middleware}*/**", "**/*{controller,Controller,middleware}*"]

# The Fetch API's Request.
web-request:
  - parameter: {typed: [Request]}
  - $<web-request>.clone()
  - weak: true
    any:
      - parameter: {named: [req, request], untyped: true}
      - parameter: {fields: [req, request]}

holders:
  - parameter: {named: [req, request]}
  - parameter: {index: 0, handles: [express, fastify, node, koa, hono, hapi]}

request-url:
  - new URL($<web-request>.url)
  - new URL($<node-request>.(url|originalUrl))
  - $<request-url>.clone()
  - $$$.parse($<node-request>.(url|originalUrl))

# Data that the sender can make an object or an array.
request-objects:
  - $<node-request>.(query|body)
  - $<koa-request>.query
  - $<web-request>.json()
  - $<request-url>.query
  - parameter: {input: [action, rpc, socket]}

request-input:
  - set: request-objects
  - parameter: {input: [http, page, graphql]}
  - $<node-request>.(params|cookies|querystring|search)
  - $<node-request>.param()
  - $<web-request>.routeParams # of Payload
  - $<koa-request>.params
  - $<web-request>.(text|formData)()
  - $<koa-request>.cookies.get()
  - $<request-url>.(searchParams|search)
  - parameter: {index: 0, passed_to: '$<node-request>.on("data", $FUNCTION)'}

# The arguments of an agent's tool, or of a message between processes. Such a caller is often meant to choose a file or a URL.
tool-input:
  - parameter: {input: [tool, ipc]}

# What other code has put on a queue.
job-input:
  - parameter: {input: [job]}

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
  - $<koa-request>.(get|headers|header)

referrers:
  - {any: ['$_.(get|header)("Referrer|Referer|referer|referrer")', $_.headers.(referer|referrer)], weak: true}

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

# What a link to the page can set.
browser-input:
  - $<browser-location>.(search|hash|searchParams)
  - $_.exec($<browser-location>.href)
  - $<browser-location>.href.(split|match|substring|substr|slice)($_)
  - this.$route.(query|params|hash)
  - useRoute().(query|hash)
  - {pattern: $route.(query|hash), files: ["**/*.vue"]}
  - weak: true
    local: true
    any:
      - globalThis.name
      - document.(referrer|cookie)
      - {pattern: $<message-event>.data, unless_follows: origin-checks}
      - parameter: {index: 0, fields: [originalEvent], passed_to: '$_.(on|bind)("message", $FUNCTION)'}
      - $_.(clipboardData|dataTransfer).getData()

message-event:
  - parameter: {index: 0, passed_to: '$$$.addEventListener("message", $FUNCTION)'}

origin-checks:
  - $_.origin == $_
  - {pattern: $LIST.(includes|has)($_.origin), constraints: {LIST: {regex: '^[^"''`]'}}}

# An address that another server gave, as in the metadata of an OAuth provider.
remote-urls:
  - $_.(authorizationUrl|authorizationEndpoint|authorization_endpoint|authorization_url|verification_uri|verification_uri_complete)
  - parameter: {named: [authorizationUrl]}

browser-url:
  - $<browser-location>.(href|pathname)
  - document.(URL|documentURI|baseURI)

# Text that was safe in the page, and is markup again if it is written back as HTML.
dom-text:
  - $_.(textContent|innerText)
  - {pattern: '$_.(getAttribute|attr|prop)("data-*|title|alt|href|src|value|name|label|placeholder|aria-*")', unless: '$_($_, $_)'}
  - $_.dataset.$_
  - {pattern: $_.(text|val)(), unless: $<other-text>}
  - (option|opt|*Option).(text|label|value)
  - $<jquery>.data($_)
  - $_.target.value
  - this.(value|text|title)
  - $_.alt
  - $_.files.$_.name
  - (*input|*inputEl*|*textarea|*field|el|elem|element).value
  - $_.(*input|*inputEl*|*textarea|el|element).value
  - document.(getElementById|querySelector)().value

# Calls of the same names that set a text, or read a body.
other-text:
  - $_.(text|val)($_)
  - (res*|req*|r|blob|file).text()
  - fetch().text()

# What others wrote and the page shows: the name of an upload, a message, an answer that it fetched.
page-data:
  - file.(name|fileName|filename)
  - {pattern: (e|ev|evt|event).data, unless_follows: origin-checks}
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
  - $<html-markdown>.(render|renderInline)($_)

# Records that a component or a handler has loaded. Following Prisma's too would slow a large application by 3%.
stored-data:
  - $$$.(useQuery|useSWR|useLoaderData)()
  - {pattern: (page|$page).data, files: ["**/*.svelte"]}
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
      - Object.(keys|entries)(require("fflate").unzipSync())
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
  - {parameter: {published: true, passed_to: '_createClass($$$, $FUNCTION)'}, weak: true, local: true}

props:
  - {pattern: this.props, weak: true, local: true}

# URLs that users have stored.
stored-urls:
  - (*webhook*|*hook|*subscription|*feed|*integration).(url|endpoint|targetUrl|callbackUrl)
  - $_.(webhookUrl|webhookURL|feedUrl|*forwardUrl)

# Calls that show a record to hold a password.
password-uses:
  - $$$.(compare|compareSync|verify|*verify*password*|*compare*password*)($$$, $_.password, $$$)
  - '$_.$_.(create|update)({data: {password: $_}})'
