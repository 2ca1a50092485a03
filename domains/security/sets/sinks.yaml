shell-sinks:
  - require("child_process|child-process-promise|mz/child_process|shelljs|promisify-child-process|sudo-prompt").(exec|execSync|execAsync)($COMMAND)
  - require("execa").(shell|shellSync|command|commandSync|execaCommand|execaCommandSync)($COMMAND)
  - require("shell-exec|exec-sh|sync-exec|exec-async|async-execute|execSync|exec")($COMMAND)
  - require("node-cmd").(get|run|runSync)($COMMAND)
  - '$$$.(spawn|spawnSync|execFile|execFileSync|execa|execaSync)($COMMAND, $$$, {shell: true})'
  - '$$$.(spawn|spawnSync|execFile|execFileSync|execa|execaSync)($_, $ARGUMENTS, {shell: true})'
  # A shell runs the argument after its flag. Those that follow are data, but for cmd and PowerShell.
  - pattern: '$$$.(spawn|spawnSync|execFile|execFileSync|execFileAsync|execa|execaSync)("sh|bash|zsh|*/sh|*/bash", $ARGUMENTS)'
    field: ["1"]
  - $$$.(spawn|spawnSync|execFile|execFileSync|execFileAsync|execa|execaSync)("cmd|cmd.exe|powershell*|pwsh", $ARGUMENTS)
  # Bun and Docker take the program and its arguments as one list.
  - field: ["2"]
    value: COMMAND
    pattern: Bun.(spawn|spawnSync)($COMMAND)
    constraints: &shell-list {COMMAND: {regex: '^\[\s*\W(/\w+)*/?(ba|z)?sh\W,\s*\W-l?c\W'}}
  - {field: ["2"], value: COMMAND, pattern: '$_.(exec|createContainer)({Cmd: $COMMAND})', constraints: *shell-list}
  - 'require("foreground-child|cross-spawn|nano-spawn|tinyexec").$_($COMMAND, $ARGUMENTS, {shell: true})'
  - 'require("foreground-child|cross-spawn|nano-spawn")($COMMAND, $ARGUMENTS, {shell: true})'
  - require("@actions/exec").(exec|getExecOutput)($COMMAND)
  - new require("node-ssh").NodeSSH().execCommand($COMMAND)
  - new require("ssh2").Client().exec($COMMAND)
  - $$$.nfcall(require("child_process").exec, $COMMAND)
  - weak: true
    any:
      # A shell that is named, or is used on one platform.
      - pattern: '$$$.(spawn|spawnSync|spawnAsync|sync|execFile|execFileSync|execFileAsync|execa)($$$COMMAND, {shell: $SHELL})'
        value: COMMAND
        constraints: {SHELL: {regex: '^true$|sh\W$|cmd|(?i)win'}}
      - pattern: $$$.(spawn|spawnSync|execFile|execFileSync|execa)($PROGRAM, $ARGUMENTS)
        value: ARGUMENTS
        constraints: {PROGRAM: {regex: '(?i)sh(ell)?\d*\b|\bcmd|comspec'}, ARGUMENTS: {regex: '^\[(\s*\W/[sd]\W,)*\s*(\W(-l?c|/[cC]|-Command)\W|\w*[fF]lag),'}}
  - any:
      - (exec|execSync|execAsync|asyncExec|execPromise|execP|execCommand|execCmd)($COMMAND)
      - (shell|shelljs|sh|cp|child|proc|childProcess|child_process|ssh|sudo|grunt).(exec|execSync|execAsync|execCommand)($COMMAND)
      - {pattern: this.(exec|execSync|_exec)($COMMAND), value: COMMAND, constraints: {COMMAND: {regex: '^(["''`][a-z][a-z0-9_.-]+ |(cmd|command)\b)'}}}
    weak: true
    spliced: true

code-sinks:
  - globalThis.eval($CODE)
  - new Function($$$CODE)
  - globalThis.Function($$$CODE)
  - require("vm").(runInContext|runInNewContext|runInThisContext|compileFunction|createScript)($CODE)
  - new require("vm").(Script|SourceTextModule)($CODE)
  - require("node-serialize|serialize-to-js|funcster").(unserialize|deserialize|deepDeserialize)($CODE)
  - require("safe-eval|eval|notevil")($CODE)
  - 'new require("worker_threads").Worker($CODE, {eval: true})'
  - globalThis.importScripts($CODE)
  - $<template-engine>.(compile|render|renderString|template)($CODE)
  - weak: true
    any:
      - (vm|script).(runInContext|runInNewContext|runInThisContext)($CODE)
      - (AsyncFunction|GeneratorFunction)($$$CODE)
      - new (AsyncFunction|GeneratorFunction)($$$CODE)
      - {pattern: globalThis.Function($CODE), deep: true} # by apply
      - new require("vm2").(VM|NodeVM)().run($CODE)
      - require("static-eval|expression-eval|safer-eval|node-eval|require-from-string")($CODE)
      - require("jsonpath").(query|value|nodes|paths|apply)($_, $CODE) # a filter in a path is a script
      - $_._compile($CODE, $_)
      - import($CODE)
      - {pattern: 'require("gray-matter")($CODE)', unless: '$_($_, {engines: $_})'} # front matter that opens with ---js is run
      - new globalThis.(Worker|SharedWorker)($CODE)
      - {pattern: $_.(executeJavaScript|evaluate)($CODE), spliced: true}
      - {pattern: globalThis.(setTimeout|setInterval|execScript)($CODE), spliced: true}
      - {pattern: '$_.(find|findOne|count|countDocuments|update|remove)({$where: $CODE})', value: CODE, constraints: {CODE: {regex: 'this\.\w+ *[=!<>]'}}, spliced: true}

template-engine:
  - require("ejs|pug|jade|dot|nunjucks|eta")
  - {pattern: 'require("handlebars|lodash|underscore")', weak: true}

sql-sinks:
  - $_.($queryRawUnsafe|$executeRawUnsafe|whereRaw|orWhereRaw|andWhereRaw|havingRaw|orderByRaw|groupByRaw|joinRaw|fromRaw)($SQL)
  - (sql|Prisma|knex|db|trx|tx|Sequelize|sequelize).(unsafe|raw|literal)($SQL)
  - require("sequelize").literal($SQL)
  - spliced: true
    any:
      - $_.(query|queryAsync|execute|exec|run|all|get|each|prepare|raw|unsafe|any|one|many|none|oneOrNone|manyOrNone)($SQL)
      - "$_.(query|execute|command|exec)({(text|sql|query): $SQL})"
      - (query|execute|*query|*sql*)($$$SQL)
      - $_.(*query|*sql*|getAll|getRow|getCell)($SQL)
  - {pattern: $<supabase-query>.or($SQL), weak: true} # PostgREST's filters, where a comma starts another
  - $<query-builder>.(where|andWhere|orWhere|having|orderBy|addOrderBy|groupBy|select|addSelect)($SQL)
  - {pattern: '$<query-builder>.(orderBy|addOrderBy)($_, $SQL)', weak: true}

query-builder:
  - $_.createQueryBuilder()
  - $<query-builder>.$_()

supabase-query:
  - $_.from($<text>).(select|update|delete)()
  - $<supabase-query>.(eq|neq|is|in|order|limit|range)()

nosql-sinks:
  - {pattern: 'require("sift")($FILTER)', deep: true}
  - set: orm-filters
  - deep: true
    unless: $<other-collection>.$_()
    pattern: $<mongo-collection>.(find|findOne|findOneAndUpdate|findOneAndDelete|findOneAndRemove|findOneAndReplace|update|updateOne|updateMany|replaceOne|deleteOne|deleteMany|remove|count|countDocuments|exists|aggregate)($FILTER)
  - {pattern: $_.(findOne|findOneAndUpdate|findOneAndDelete|deleteOne|updateOne)($FILTER), unless: '$_.$_($<request-objects>.id)', deep: true, weak: true}

# Prisma reads {"not": ""} in a filter as an operator. It matters where the value is a credential, or many records change.
orm-filters:
  - weak: true
    any:
      - {pattern: '$_.$_.(findFirst|findFirstOrThrow)({where: $FILTER})', field: [token, resetToken, secret, password, apiKey, key, code, hash, username, email]}
      - {pattern: '$_.$_.(updateMany|deleteMany)({where: $FILTER})', field: [id, token, email, userId]}

# Stores whose collections take an id or a text, and no operators.
other-collection:
  - new require("pocketbase")().collection()
  - $$$.(firestore|getFirestore)().collection()

mongo-collection:
  - $_.collection($_)
  # Mongoose casts to the field's type but lets operators through; sanitizeFilter, set elsewhere, stops them.
  - weak: true
    any:
      - $$$.model($_)
      - parameter: {decorated: [InjectModel]}
      - (*model|*collection)
      - db.$_

response:
  - parameter: {named: [res, response, reply, resp]}
  - parameter: {typed: [Response]}
  - parameter: {fields: [res]}
  - $<response>.(status|code|type|contentType|set|header|setHeader|writeHead)()
  - (this|ctx).(res|response)

html-content-type:
  - $_.(type|contentType)("*html*")
  - $_.(set|header|setHeader)("content-type*", "*html*")
  - '$_.(writeHead|set)($$$, {"Content-Type|content-type|Content-type": "*html*"})'
  - $_.type = "*html*"

other-content-type:
  - $_.(set|header|setHeader)("content-disposition*")
  - $_.attachment()
  - '$_.(writeHead|set|headers)($$$, {"Content-Disposition|content-disposition": $_})'
  - $_.(type|contentType)("*json*|*plain*|text|txt|*script*|*css*|*csv*|image/p*|image/j*|*octet*")
  - $_.(set|header|setHeader)("content-type*", "*json*|*plain*|*script*|*css*|*csv*|*stream*|image/p*|image/j*")
  - '$_.(writeHead|set)($$$, {"Content-Type|content-type|Content-type": "*json*|*plain*|*script*|*css*|*csv*|*stream*"})'

response-sinks:
  - {pattern: $<response>.(send|end|write)($HTML), follows: html-content-type}
  - {pattern: $<koa-context>.body = $HTML, follows: html-content-type}
  - 'new (Response|NextResponse)($HTML, {headers: {"Content-Type|content-type": "*html*"}})'
  - unless_follows: other-content-type
    any:
      - {pattern: $<response>.(send|end|write)($HTML), spliced: true, unless: $<plain-response>.send()}
      - {pattern: $<express-response>.send($HTML), unless: $_.send($<request-objects>)}
      - {pattern: '$<response>.(end|write)($$$, $HTML)', weak: true}
      - {pattern: '$<response>.send($_, $HTML)', weak: true}
      - {pattern: $<koa-context>.body = $HTML, spliced: true}
      - {pattern: this.body = $HTML, spliced: true}
      - {pattern: reply($HTML), spliced: true, weak: true}

express-response:
  - parameter: {named: [res, response]}
  - $<express-response>.(status|set|header)()

html-sinks:
  - {pattern: $_.(innerHTML|outerHTML|srcdoc) = $HTML, unless: 'document.createElement("style").innerHTML = $_'}
  - $_.insertAdjacentHTML($_, $HTML)
  - document.(write|writeln)($$$HTML)
  - $_.(createContextualFragment|setHTMLUnsafe|bypassSecurityTrustHtml|trustAsHtml)($HTML)
  - "<$_ dangerouslySetInnerHTML={{__html: $HTML}} />"
  - <$_ innerHTML={$HTML} />
  - <iframe (srcDoc|srcdoc)={$HTML} />
  - <ContentEditable html={$HTML} />
  - $_.setAttribute("on*|srcdoc", $HTML)
  - {pattern: $_.(bypassSecurityTrustScript|bypassSecurityTrustResourceUrl|parseHTMLUnsafe)($HTML), weak: true}
  - '$_.execCommand("insertHTML", $_, $HTML)'
  - $<selection>.html($HTML)
  - '$$$.(createElement|jsx|_jsx|h)("*", {dangerouslySetInnerHTML: $_, dangerouslySetInnerHTML: {__html: $HTML}})'
  - $<jquery>.html($HTML)
  # Dialogs, toasts, tooltips and editors that show their text as HTML, by their own documents.
  - '(Swal|swal).fire({(html|title|footer)?: $HTML})'
  - bootbox.(alert|confirm|prompt)($HTML)
  - 'bootbox.(alert|confirm|prompt|dialog)({(message|title)?: $HTML})'
  - 'new require("noty")({text: $HTML})'
  - '$$$.(tippy|tooltip|popover|notify|dialog|ElMessage|ElNotification|$message|$notify)($$$, {(dangerouslyUseHTMLString|html|allowHTML|allowHtml): true, (message|content|title)?: $HTML})'
  - '$_.(alert|confirm|prompt)($HTML, $$$, {dangerouslyUseHTMLString: true})'
  - '$_.divIcon({html: $HTML})'
  - require("html-react-parser|react-html-parser")($HTML)
  - require("lit/directives/*|lit-html/directives/*").(unsafeHTML|unsafeSVG)($HTML)
  - $_.dangerouslyPasteHTML($$$, $HTML)
  - {pattern: $_.html($HTML), weak: true, unless: $<server-dom>.html()}
  - weak: true
    any:
      - $$$.(htmlSafe|unsafeHTML)($HTML)
      - new $$$.SafeString($HTML)
      - spliced: true
        any:
          - $_.(bindPopup|bindTooltip|setContent|setHTML|setHtml)($HTML)
          - angular.element($HTML)
          - (domify|$compile)($HTML)
          - 'new Vue({template: $HTML})'
      - $_.setProperty($_, "innerHTML", $HTML)
      - '(jQuery|$)("<*", {html: $HTML})'
      - '$$$.(h|createElement)("*", {domProps: {innerHTML: $HTML}})'
      - '$$$.(h|createElement)("*", {innerHTML: $HTML})'
      - $_.(contentDocument|document).(write|writeln)($HTML)
      - doc.(write|writeln)($HTML)
      # These take an element as well, so the name must show that it is text.
      - pattern: $<jquery>.(append|prepend|after|before|replaceWith)($HTML)
        value: HTML
        constraints: {HTML: {regex: '(?i)(title|text|label|name|message|msg|caption|description|placeholder|value|val)\d*(\(\))?$|location\.|\.(attr|getAttribute)\([^,]*$'}}
  - spliced: true
    any:
      - (jQuery|$)($HTML)
      - (jQuery|$).parseHTML($HTML)
      - $_.(append|prepend|after|before|replaceWith|wrap|wrapInner|wrapAll)($HTML)

# A selection of d3.
selection:
  - $_.(append|select|selectAll|insert)($<text>)
  - $<selection>.(attr|style|classed)()

server-dom:
  - require("cheerio").load()()
  - $<server-dom>.$_()

# These run a script or show a page with no click, so any address that cannot be shown to be safe is worth a look.
frame-sinks:
  - <iframe src={$URL} />
  - (iframe|*frame).src = $URL
  - document.createElement("iframe|script|embed").src = $URL
  - <(object|embed) (data|src)={$URL} />

opener-sinks:
  - require("open|opn|opener")($URL)

link-sinks:
  - set: frame-sinks
  - <(Link|NuxtLink) href={$URL} />
  - <a href={$URL} />
  - globalThis.open($URL)
  - <form action={$URL} />
  - (a|link|anchor|*Link|*Anchor).href = $URL
  - $_.(setAttribute|attr)("href", $URL)

http-client:
  - require("axios|got|ky|superagent|request|request-promise|request-promise-native|needle|node-fetch|cross-fetch|isomorphic-fetch|isomorphic-unfetch|undici|ofetch|phin")
  - $<http-client>.(create|extend|defaults)()
  - this.httpService
  - $_.axiosRef

request-sinks:
  - globalThis.fetch($URL)
  - require("axios|got|ky|superagent|request|request-promise|request-promise-native|node-fetch|cross-fetch|isomorphic-fetch|isomorphic-unfetch|phin")($URL)
  - 'require("axios|got|request|request-promise|request-promise-native|phin")({(url|uri|baseURL|baseUrl): $URL})'
  - $<http-client>.(create|extend|defaults)()($URL)
  - "$<http-client>.(create|extend|defaults)()({(url|uri|baseURL|baseUrl): $URL})"
  - $<http-client>.(get|post|put|patch|delete|del|head|request|stream|fetch|ofetch)($URL)
  - "$<http-client>.request({(url|uri|baseURL|baseUrl): $URL})"
  - 'require("got|request|request-promise|request-promise-native").(get|post|put|patch|delete|del|head)({(url|uri|baseUrl): $URL})'
  - require("http|https|follow-redirects").(get|request)($URL)
  - 'require("http|https|net|tls").(get|request|connect|createConnection)({(host|hostname): $HOST})'
  - (page|*Page).goto($URL)
  - $_.newPage().goto($URL)
  - require("canvas|@napi-rs/canvas").loadImage($URL)
  - 'require("http-proxy-middleware").createProxyMiddleware({target: $URL})'
  - {pattern: '$<http-client>.(create|extend)({(baseURL|prefixUrl): $URL})', weak: true}
  - {pattern: 'new (OpenAI|Anthropic)({baseURL: $URL})', weak: true}
  - "$_.navigate({url: $URL})"
  - ($fetch|ofetch)($URL)
  - '$_.(web|ws)($_, $_, {target: $URL})'
  - new require("ws")($URL)
  - $$$.(*parser).parseURL($URL)
  - new require("rss-parser")().parseURL($URL)
  - $_.(loadURL|fromURL)($URL)
  - require("@extractus/*|link-preview-js|unfurl.js|probe-image-size|is-reachable").$_($URL)
  - 'require("open-graph-scraper")({url: $URL})'
  - {pattern: $_.fetch($URL), value: URL, constraints: {URL: {regex: '(?i)ur[li]$|href$'}}, weak: true}
  - {pattern: (http|https|lib|client|protocol|transport).(get|request)($URL), value: URL, constraints: {URL: {regex: '(?i)ur[li]|href'}}, weak: true}

redirect-sinks:
  - $<response>.(redirect|location)($$$URL)
  - $<koa-context>.redirect($URL)
  - (this|c|h|Response|NextResponse).redirect($URL)
  - $<response>.(setHeader|set|header)("location|Location", $URL)
  - "$<response>.writeHead($$$, {(Location|location): $URL})"
  - globalThis.location = $URL
  - document.location = $URL
  - $<window-location>.href = $URL
  - $<window-location>.(assign|replace)($URL)
  - pattern: 'new (Response|NextResponse)($_, {status: $STATUS, headers: {(Location|location): $URL}})'
    value: URL
    constraints: {STATUS: {regex: '^30\d$'}}
    weak: true

window-location:
  - globalThis.location
  - (document|top|parent).location

# Express refuses dot segments itself, unless path.join has resolved them first. Fastify stays below its root.
confined-send:
  - '$_.(sendFile|sendfile|download)($$$, {root: $_})'
  - $<plain-response>.(sendFile|download)()
  - {pattern: $_.(sendFile|sendfile)($PATH), constraints: {PATH: {regex: '^(["''][^"'']*/["''] *\+|`[^$`]*/\$\{|__dirname *\+)'}}}

read-sinks:
  - $<fs>.(readFile|readFileSync|readFileAsync|createReadStream|readdir|readdirSync|readdirAsync|opendir|readJson|readJsonSync|readJSON|readlink|readlinkSync)($PATH)
  # These tell only whether a file is there. In a library, the reading is often left to other code.
  - {pattern: $<fs>.(stat|statSync|statAsync|lstat|lstatSync|exists|existsSync|access|accessSync|pathExists)($PATH), weak: true, application: false}
  - {pattern: $<response>.(sendFile|sendfile|download)($PATH), unless: $<confined-send>}
  - {pattern: 'require("send")($_, $PATH)', unless: '$_($$$, {root: $_})'}
  - {pattern: $<path>.(exists|existsSync)($PATH), weak: true}
  - (Bun|Deno).(file|readFile|readTextFile|open)($PATH)
  - {pattern: '$_.(file|directory|addLocalFile)($PATH, {name: $_})', weak: true}
  - {pattern: '$$$.nfcall($<fs>.(readFile|readdir), $PATH)', weak: true}
  - {pattern: $<express-response>.render($PATH), weak: true}
  - {pattern: globalThis.require($PATH), weak: true}
  - {pattern: 'require("sharp")($PATH)', spliced: true}

write-sinks:
  - $<fs>.(writeFile|writeFileSync|writeFileAsync|appendFile|appendFileSync|createWriteStream|open|openSync|outputFile|outputFileSync|outputJson|writeJson|writeJsonSync|ensureFile|truncate|chmod|chmodSync)($PATH)
  - $<fs>.(unlink|unlinkSync|rm|rmSync|rmdir|rmdirSync|remove|removeSync|emptyDir|mkdir|mkdirSync|mkdirp|mkdirs|ensureDir|ensureDirSync)($PATH)
  - $<fs>.(rename|renameSync|copyFile|copyFileSync|cp|cpSync|copy|copySync|move|moveSync|link|linkSync|symlink|symlinkSync)($PATH, $TARGET)
  - require("rimraf|mkdirp|make-dir")($PATH)
  - require("rimraf|mkdirp").(sync|rimraf|mkdirp)($PATH)
  - 'require("fstream").Writer({path: $PATH})'
  - $_.mv($PATH)
  - {pattern: $$$.(sharp|resize|rotate|png|jpeg|webp)().toFile($PATH), weak: true}
  - (Bun|Deno).(write|writeFile|writeTextFile)($PATH)

# Writes of a whole record, which store whatever keys they are given.
record-sinks:
  - '$_.$_.(create|update|updateMany|createMany)({data: $RECORD})'
  - '$_.$_.upsert({(create|update): $RECORD})'
  - $_.(update|updateTable)($_).set($RECORD)
  - $_.(insert|insertInto)($_).values($RECORD)
  - $_.from($<text>).(update|insert|upsert)($RECORD)
  - $_.(findByIdAndUpdate|findOneAndUpdate|updateOne)($_, $RECORD)
  - '$_.(findByIdAndUpdate|findOneAndUpdate|updateOne)($_, {$set: $RECORD})'
  - {pattern: $MODEL.(create|update|insertOne|save)($RECORD), constraints: {MODEL: {regex: '(^|\.)[A-Z][a-z]\w*$|(?i)repo(sitory)?$'}}, unless: $<other-write>}
  - {pattern: $MODEL.(create|update)($$$RECORD), constraints: {MODEL: {regex: '^(User|Account|Member)s?$'}}} # it may well take a role
  - {pattern: 'Object.assign($RECORD_OF, $RECORD)', constraints: {RECORD_OF: {regex: '(?i)(^|\.)(user|account|member|profile)$'}}}
  - new (User|Account|Member)($RECORD)

# Calls of the same names that store nothing themselves. A function of the project is followed instead.
other-write:
  - (Object|Promise).$_()
  - $<function>()

simple-git:
  - require("simple-git")()
  - require("simple-git").simpleGit()
