# What makes a value safe for any sink.

inert:
  - (Number|parseInt|parseFloat|BigInt|Boolean)()
  - Number.(parseInt|parseFloat)()
  - Math.$_()
  - new Date()
  - $_.(length|size)
  - $_.(toFixed|toISOString|getTime|indexOf|lastIndexOf|charCodeAt|includes|startsWith|endsWith|test|has|digest)()
  - $_.toString("hex|base64url")
  - $$$.(toInt|toInteger|toNumber|toFloat|md5|sha1|sha256|slugify|uuidv5|ObjectId|kebabCase|snakeCase|camelCase)()
  - new ObjectId()
  - schema: [object, enum, nativeEnum, literal, picklist, oneOf, valid, number, int, integer, bigint, boolean, bool, date, datetime, uuid, uuidv4, guid,
      cuid, cuid2, ulid, nanoid, alphanum, hex, IsEnum, IsIn, IsInt, IsNumber, IsBoolean, IsUUID, IsAlpha, IsAlphanumeric, IsMongoId, IsDateString]
  - schema: [refine, superRefine, transform, preprocess, custom, check, test, regex, matches, pattern, startsWith, email, ip, Matches, Validate, Transform, IsEmail]
    weak: true

# A value that passes one of these is one of a few that the program chose, or a number.
allowlists:
  - $X == $<constant>
  - typeof $X == "number|boolean|undefined|bigint|function"
  - $_.(includes|has|hasOwnProperty)($X)
  - $X in $_
  - $_[$X]
  - $$$.(hasOwn|includes|contains|has)($_, $X)
  - Number.(isInteger|isSafeInteger|isFinite)($X)
  - $$$.(isUUID|isUuid|isInt|isInteger|isNumber|isNumeric|isFinite|isAlpha|isAlphanumeric|isHexadecimal|isMongoId|isIn|isSlug|isValidObjectId)($X)
  - require("uuid").validate($X)
  - ObjectId.isValid($X)
  - "!isNaN($X)"
  - "!Number.isNaN(Number($X))"
  - {pattern: "!(*block*|*deny*|*denied*|*forbid*|*black*|*banned*).(includes|has)($X)", weak: true}

html-safe:
  - set: inert
  - {pattern: $$$.(*escape*)(), unless: $$$.(*unescape*)()}
  - $$$.(*sanitiz*|*sanitis*|*purify*|*xss*|*encode*html*|*html*encode*|*entities*|*strip*tags*|*strip*html*|esc|encode|encodeURI|encodeURIComponent)()
  - require("serialize-javascript")()
  - $$$.(renderToString|renderToStaticMarkup|render|renderFile|highlight|highlightAuto|codeToHtml|createTextNode|createElement|stringify)()
  - $<parsed-url>.(pathname|search|origin|href)
  - {pattern: require("url").parse().(pathname|path|search), weak: true} # encoded, until someone decodes it
  - without: [<]

path-safe:
  - set: inert
  - $<path>.(basename|extname)()
  - {pattern: $<parsed-url>.pathname, weak: true} # it has no dot segments, until someone decodes it
  - $$$.(*sanitize*|filenamify|*safe*join*|*safe*path*|*safe*name*|*safe*resolve*|encodeURIComponent)()
  - require("resolve-path")()
  - $<path>.(join|resolve|normalize)("/", $_)
  - $<path>.normalize($<node-request>.(url|originalUrl)) # it starts with a slash, so it cannot climb
  - $_.split("/").pop()
  - {pattern: $_.filter($TEST), constraints: {TEST: {regex: '!==?\s*["'']\.\.["'']'}}}
  - without: [/]
  - without: [..]

resolved-path:
  - $<path>.(join|resolve|normalize)()
  - $<fs>.(realpath|realpathSync)()

path-checks:
  - set: allowlists
  - $X<resolved-path>.startsWith($_)
  - {pattern: '$X<resolved-path>.(slice|substr|substring)(0, $_) == $_', unless: '$_ == "..*"'}
  - '!$X<relative-path>.(slice|substr|substring)(0, $_) == "..*"'
  - '!$X.includes("..*|/")'
  - '!$X<relative-path>.startsWith("..*")'
  - '!$X.split($_).includes("..")'
  - $<path>.basename($X) == $_
  - $$$.(*inside*|*within*|*subpath*|*subdir*|*safe*path*|*path*safe*|*safe*name*|*valid*path*|*valid*filename*|contains*path*)($$$X)

dot-tests:
  - $<request-path>.(includes|indexOf)("..*")

relative-path:
  - $<path>.(relative|normalize)()
