# What makes a value safe for any sink.

inert:
  - (Number|parseInt|parseFloat|BigInt|Boolean)()
  - Number.(parseInt|parseFloat)()
  - Math.$_()
  - new Date()
  - {pattern: $_.length, unless: $<request-input>.length}
  - (*file*|*blob|*stat*|*set|*map).size
  - $_.(toFixed|toISOString|getTime|indexOf|lastIndexOf|charCodeAt|includes|startsWith|endsWith|test|has|digest)()
  - $_.toString("hex|base64url")
  - $$$.(toInt|toInteger|toNumber|toFloat|md5|sha1|sha256|slugify|uuidv5|ObjectId|kebabCase|snakeCase|camelCase)()
  - new ObjectId()
  - {pattern: $<message-event>.data, follows: origin-checks}
  - schema: [object, enum, nativeEnum, literal, picklist, oneOf, valid, number, int, integer, bigint, boolean, bool, date, datetime, uuid, uuidv4, guid,
      cuid, cuid2, ulid, nanoid, alphanum, hex, IsEnum, IsIn, IsInt, IsNumber, IsBoolean, IsUUID, IsAlpha, IsAlphanumeric, IsMongoId, IsDateString,
      Object, Number, Integer, Numeric, Boolean, Literal, Enum, UnionEnum, date-time, isInt, isUUID]
  - schema: [refine, superRefine, transform, preprocess, custom, check, test, regex, matches, pattern, startsWith, email, ip, Matches, Validate, Transform, IsEmail]
    weak: true

# Its alphabet has a slash and a plus, so it is safe in a text and not in a path.
base64:
  - $_.toString("base64")
  - btoa()

# A value that passes one of these is one of a few that the program chose, or a number.
allowlists:
  - $X == $<constant>
  - typeof $X == "number|boolean|undefined|bigint|function"
  - $_.(includes|has|hasOwnProperty)($X)
  - $X in $_
  - $_[$X]
  - $$$.(hasOwn|includes|contains|has)($_, $X)
  - Number.(isInteger|isSafeInteger|isFinite)($X)
  - $$$.(isUUID|isUuid|isInt|isInteger|isNumber|isNumeric|isFinite|isAlpha|isAlphanumeric|isHexadecimal|isMongoId|isIn|isSlug|isValidObjectId|isValidTimezone|isValidTimeZone|isTimezone|isTimeZone|isValidZone)($X)
  - require("uuid").validate($X)
  - ObjectId.isValid($X)
  - "!isNaN($X)"
  - "!Number.isNaN(Number($X))"
  - {pattern: "!(*block*|*deny*|*denied*|*forbid*|*black*|*banned*).(includes|has)($X)", weak: true}

raw-renderer:
  - $<html-markdown>.$_()
  - $<function>()

html-safe:
  - set: inert
  - set: base64
  # Escaped text is still a URL at the start of a link, and code in a handler or with no quotes around it.
  - not_within: (?i)<\w[^<>]*(\s(href|src|action)=["']?|\son\w+=("[^"]*|'[^']*)|\w=)$
    any:
      - {pattern: $$$.(*escape*|esc)(), unless: $<other-escape>}
      - $$$.(*encode*html*|*html*encode*|*entities*)()
      - (he|entities|html).encode()
  - $$$.(*sanitiz*|*sanitis*|*purify*|*xss*|*strip*tags*|*strip*html*|*clean*html*|*safe*html*|encodeURI|encodeURIComponent)()
  - require("serialize-javascript|jsesc|htmlescape|insane")()
  - require("devalue").uneval()
  # These escape what they are given, by their own documents.
  - pattern: $$$.(renderToString|renderToStaticMarkup|renderFile|highlight|highlightAuto|codeToHtml|createTextNode|createElement|toDataURL|ansi_to_html)()
    unless: $<function>()
  - require("ejs|pug|mustache|nunjucks|handlebars|@react-email/*|mermaid").(render|renderString)()
  - {pattern: $_.(render|renderInline)(), unless: $<raw-renderer>}
  - require("uqr").renderSVG() # a QR code draws its text, and does not hold it
  - require("qrcode").toString()
  - new require("fancy-ansi").FancyAnsi().toHtml()
  - require("qs|querystring|query-string").stringify()
  - $<parsed-url>.(pathname|search|origin|href)
  - (jQuery|$)($_) # an element, whose markup is judged where it is made
  - {pattern: require("url").parse().(pathname|path|search), weak: true} # encoded, until someone decodes it
  - without: [<]

# Only a double quote ends an attribute that one opened. A link must have begun as a path, and a handler is code.
attribute-checks:
  - pattern: "!$X.includes('\"')"
    within: (?i)<\w[^<>]*\s((href|src|action)="/|(class|id|title|alt|value|name|placeholder|(data|aria)-[\w-]+)=")[^"]*$

# Functions named for escaping that do not escape HTML.
other-escape:
  - $$$.(*unescape*|*escape*reg*|*escape*shell*|*shell*escape*|*escape*sql*|escapeId|escapeLiteral|escapeIdentifier)()
  - $<sql-client>.escape()
  - (CSS|RegExp).escape()

sql-client:
  - require("mysql|mysql2|mysql2/promise|sqlstring|mariadb|tsqlstring")
  - (mysql|sqlstring|SqlString|connection|conn|pool|db|sequelize|client)

# markdown-it escapes HTML unless it is made with this option.
html-markdown:
  - constraints: {HTML: {regex: '^(true|[^f]|f[^a])'}}
    any: ['new require("markdown-it")($$$, {html: $HTML})', 'require("markdown-it")($$$, {html: $HTML})']
  - $<html-markdown>.(use|enable|disable|set)()

path-safe:
  - set: inert
  - $<path>.(basename|extname)()
  - {pattern: $<parsed-url>.pathname, weak: true} # it has no dot segments, until someone decodes it
  - $$$.(*sanitize*|filenamify|*safe*join*|*safe*path*|*safe*name*|*safe*resolve*|encodeURIComponent)()
  - require("resolve-path")()
  - $<path>.(join|resolve|normalize)("/", $_)
  - {pattern: $<path>.normalize($PATH), constraints: {PATH: {regex: '^(["'']/["''] *\+|`/\$\{)'}}}
  - $<path>.normalize($<node-request>.(url|originalUrl)) # it starts with a slash, so it cannot climb
  - $_.split("/").pop()
  - {pattern: $_.filter($TEST), constraints: {TEST: {regex: '!==?\s*["'']\.\.["'']'}}}
  - without: [/]
  - {without: [..], not_within: &absolute '^(resolve:)?$'} # with no folder before it, a leading slash goes anywhere

resolved-path:
  - $<path>.(join|resolve|normalize)()
  - $<fs>.(realpath|realpathSync)()

path-checks:
  - set: allowlists
  - $X<resolved-path>.startsWith($_)
  - {pattern: '$X<resolved-path>.(slice|substr|substring)(0, $_) == $_', unless: '$_ == "..*"'}
  - '!$X<relative-path>.(slice|substr|substring)(0, $_) == "..*"'
  - '!$X.includes("/")'
  - {pattern: '!$X.includes("..*")', not_within: *absolute}
  - '!$X<relative-path>.startsWith("..*")'
  - '!$X.split($_).includes("..")'
  - {pattern: '!$X.split($_).some($TEST)', value: X, constraints: {TEST: {regex: '===?\s*["'']\.\.["'']'}}}
  - {pattern: '!$SEGMENT.test($X)', value: X, constraints: {SEGMENT: {regex: '^/\((\?:)?\^\|[^)]*/[^)]*\)\\\.\\\.\('}}, not_within: *absolute}
  - $<path>.basename($X) == $_
  - $$$.(*inside*|*within*|*subpath*|*subdir*|*safe*path*|*path*safe*|*safe*name*|*valid*path*|*valid*filename*|contains*path*|is*parent*|is*child*)($$$X)

dot-tests:
  - $<request-path>.(includes|indexOf)("..*")

relative-path:
  - $<path>.(relative|normalize)()
