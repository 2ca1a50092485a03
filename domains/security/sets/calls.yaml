# What the calls of the language and of common libraries do with a value. The engine reads these sets itself.

keeps:
  - $X.(filter|sort|toSorted|reverse|toReversed|flat|values|catch|finally|clone)()
  - {pattern: $X.concat($$$Y), value: [X, Y]}
  - Promise.(resolve|all|race|any)($X)
  - Object.(assign|freeze|create)($$$X)
  - Array.from($X)
  - $_.slice.call($X)
  - (jQuery|$).makeArray($X)
  - new (Set|Map)($X)
  - (structuredClone|use|reactive|readonly|unref|toValue|toRaw|$state|$derived|$ref|writable|ref|shallowRef|withDefaults|toRefs)($X)
  - $$$.(extend|merge|defaults|defaultsDeep|assign|assignIn|deepmerge|deepMerge|objectAssign|xtend|clone|cloneDeep|compact|flatten|uniq|castArray|arrify)($$$X)
  - (__assign|__spreadArray|_extends|_objectSpread|_toConsumableArray)($$$X) # a spread, once compiled
  - {pattern: '$$$.(plainToInstance|plainToClass)($_, $X)', weak: true}
  - $<lodash>.(pick|omit|pickBy|omitBy|filter|sortBy|values|toArray)($X)

picks:
  - $<lodash>.(find|first|last|head)($X)
  - $X.(find|findLast|pop|shift|at)()

converts:
  # What stands before a part of a path decides whether a leading slash is harmless.
  - {pattern: $<path>.join($$$X), before: dir/}
  - {pattern: $<path>.resolve($$$X), before: "resolve:"}
  - $<path>.(normalize|relative|format|parse)($$$X)
  - $X.(trim|trimStart|trimEnd|trimLeft|trimRight|toLowerCase|toUpperCase|toLocaleLowerCase|toString|normalize|padStart|padEnd|valueOf)()
  - (String|decodeURI|decodeURIComponent|unescape|atob|encodeURI|encodeURIComponent)($X)
  - (_|$|jQuery).(trim|toString|toLower|toUpper)($X)
  - require("url|url-parse|qs|querystring|query-string").(parse|format|unescape|fileURLToPath)($X)
  - require("url").resolve($_, $X)
  - require("ufo").(parseURL|parseQuery|getQuery|withQuery|withoutTrailingSlash|withLeadingSlash|withTrailingSlash|decodePath)($X)
  - require("vue-router").parseQuery($X)
  - require("superjson|destr").(parse|destr)($X)
  - url.parse($X)
  - new (URL|URLSearchParams|Buffer)($X)
  - Buffer.(from|concat)($X)
  - JSON.parse($X)
  - $<fs>.(realpath|realpathSync|mkdtemp|mkdtempSync)($X)
  - Object.(keys|fromEntries)($X)
  - $X.(entries|keys)()
  - {any: [JSON.stringify($X), Object.(values|entries)($X)], deep: true}
  - {pattern: '$$$.(t|$t|$tc|formatMessage)($_, $X)', deep: true, weak: true} # most set-ups put the values in as they are
  - {pattern: new (*Error)($$$X), weak: true}
  # These escape the values, and leave the statement as it is.
  - (mysql|sqlstring|SqlString|connection|pool|pgp).format($X)
  - require("mysql|mysql2|mysql2/promise|sqlstring").format($X)
  - require("pg-format")($X)

extracts:
  - $X.(slice|substring|substr|split|splice|match|matchAll)()
  - $<path>.(dirname|basename|extname)($X)

formats:
  - require("util|sprintf-js").(format|sprintf|vsprintf)($$$X)
  - sprintf($$$X)

callbacks:
  - (_|lodash|async|$|jQuery|Promise|Bluebird).(each|eachSeries|forEach|forEachSeries|forOwn|map|mapSeries|flatMap|some|every)($ITEMS, $FUNCTION)
  - async.(eachLimit|mapLimit)($ITEMS, $_, $FUNCTION)
  - $ITEMS.(forEach|map|flatMap|filter|find|findLast|findIndex|some|every)($FUNCTION)
  - $ITEMS.reduce($FUNCTION, $TOTAL)
  - $VALUE.then($FUNCTION)
  - $$$.(useMemo|computed|$computed|createMemo)($FUNCTION)
  - $derived.by($FUNCTION)

wrappers:
  - $$$.(promisify|promisifyAll|denodeify|nfbind|pify|thenify|thunkify|memoize|debounce|throttle|once|cache|unstable_cache|useCallback|memo|forwardRef)($X)
  - (_interopRequireDefault|_interopRequireWildcard|__importDefault|__importStar|__toESM)($X)
  - Object.freeze($X)
  - $X.bind()

injectors:
  - (*container|moduleRef|*injector|app).(get|resolve|make)($X)
  - inject($X)

parsers:
  - $SCHEMA<schema>.(parse|parseAsync|validateSync|validateAsync|cast|assert)($X)
  - {pattern: $SCHEMA<schema>.(safeParse|safeParseAsync|validate)($X), deep: true}
  - {pattern: '(parseWithZod|parseWithValibot|parseWithYup)($X, {schema: $SCHEMA})', deep: true}
  - require("valibot").(parse|parseAsync)($SCHEMA, $X)
  - {pattern: 'require("valibot").(safeParse|safeParseAsync)($SCHEMA, $X)', deep: true}

schema:
  - (z|yup|Yup|Joi|joi|*schema).$_()
  - $<schema>.$_()
  - (*schema|*validator|z*)

# Zod and Valibot drop the keys that an object does not list. Yup keeps them.
closed-schemas:
  - $<dropping-library>.(object|strictObject|union|intersect|optional|nullable)($X)
  - $<dropping-library>.intersection($X, $Y)
  - $<dropping-library>.(discriminatedUnion|variant)($_, $X)
  - {pattern: $X.(extend|merge|and|or)($Y), value: [X, Y]}
  - $X.(optional|nullable|nullish|partial|required|strict|strip|pick|omit|refine|superRefine|describe|meta|readonly)()

dropping-library:
  - require("zod|zod/*|valibot")
  - require("zod|zod/*").z

refinements:
  - $_.refine($FUNCTION)
  - require("valibot").check($FUNCTION)

asserts:
  - (assert|invariant|ok)($X)
  - (assert|ctx|this|Hoek).(ok|assert)($X)

exits:
  # Known by the name alone, and so only where the code cannot be read.
  - {pattern: (notFound|forbidden|unauthorized|abort|panic|exit|throw*)(), unless: (throwIf*|throwUnless*|throwOn*)(), weak: true}
  - {pattern: (redirect|permanentRedirect|fail)(), unless: 'require("@sveltejs/kit|@remix-run/*|react-router*").$_()', weak: true}

checkers:
  - $$$.(assert*|ensure*|*validat*|verify*|check*|require*|*OrThrow|*OrFail|throw*|guard*|reject*|parse|parseAsync)()

validators:
  - $$$.(*valid*|*schema*|celebrate|*sanitiz*)()
  - $$$.(*valid*|*sanitiz*)
  - (check|body|param|query|header)($<text>)
  - $<validators>.$_()

states:
  - $$$.(useState|createSignal)()

boxes:
  - (ref|shallowRef|computed|signal|useSignal)()

loaders:
  - $$$.(use*|inject|defineProps|defineModel|$props|getItem|toRef|storeToRefs|get|all)()

lookups:
  - $<fs>.(readFile|readFileSync|readJson|readJsonSync|createReadStream|existsSync|statSync)()
  - $_.(findOne|findByPk|findById|findUnique|findFirst|findMany|findAll)()
  - $$$.(execSync|execFileSync|spawnSync)()

trusted:
  - require("os|path|url|crypto|child_process|module").$_()
  - process.$_()
  - Date.now()
  - globalThis.origin
  - fetch($<constant>).text()
  - (res|response|resp|r).text() # what a page fetches as text and shows as HTML is a part of its own site
  - require.resolve()
  - new (Map|Set)()
  - parameter: {index: 0, named: [url, input, request], beside: [init, requestInit, fetchOptions, options]} # of a stand-in for fetch, whose callers choose
  - (*i18n*|*l10n*|html10n).$_()
  - $_.(innerHTML|outerHTML) # markup that is in a page already
  - $<fs>.(readFile|readFileSync)($<constant>)
  - $$$.(t|$t|_|__|i18n|*translate*|$getString|formatMessage|gettext|useTranslation|useTranslations|getTranslations|useI18n|useId|useRef|useTheme)()

harmless:
  - $<fs>.(exists|existsSync|pathExists|stat|statSync|lstat|lstatSync|access|readFile|readFileSync|readdir|readdirSync)()
  - Array.isArray()
  - (t|z|v).(File|Files|file|any|unknown|Any|Unknown)() # schemas that ask nothing of a text
  - globalThis.fetch()
  - $<path>.isAbsolute()
  - $_.endsWith($<text>)
  - (Boolean|parseInt|parseFloat)()
  - Number.(parseInt|parseFloat)()
  - $$$.(isString|isObject|isEmpty|isArray|isFile|isDirectory|isNil|isUndefined|isFunction)()

lodash:
  - require("lodash|lodash-es|underscore")
  - (_|lodash)

path:
  - require("path|path/posix|path/win32|upath|pathe")
  - require("path").(posix|win32)
  - path

fs:
  - require("fs|fs/promises|fs-extra|graceful-fs|mz/fs|fs-promise|co-fs|original-fs")
  - $<fs>.promises
  - (fs|fse|fsp)

# Checks of libraries that answer with a promise.
async-checks:
  - {pattern: 'require("bcrypt|bcryptjs|@node-rs/bcrypt").(compare|verify)($_, $_)', unless: '$_($_, $_, $_)'}
  - require("argon2|@node-rs/argon2").verify()
  - require("jose").(jwtVerify|compactVerify)()
  - $_.subtle.verify()
  - Bun.password.verify()
