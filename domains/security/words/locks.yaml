# What names mean to `prevent learn` and to locks, beside the sets and the lists that the detectors share.

# These lists hold whole names of functions or properties, spelt exactly. `name=` is a write or an attribute.

# Sites that run, render or fetch what they are given, whatever they are imported from. Only a constant is safe there.
dangerous: >-
  exec execSync execAsync execaCommand execaCommandSync shell spawn spawnSync eval Function RegExp
  runInContext runInNewContext runInThisContext unserialize innerHTML= outerHTML= srcdoc= dangerouslySetInnerHTML=
  insertAdjacentHTML html $ jQuery $queryRawUnsafe $executeRawUnsafe raw unsafe whereRaw orderByRaw href= location= src= redirect fetch goto
# Sites that are unfit for secrets whatever they are given.
weak: random pseudoRandomBytes createCipher createDecipher md5 sha1 uniqueId
# Calls that compare, as an operator does.
comparisons: includes indexOf lastIndexOf startsWith endsWith has hasOwn hasOwnProperty some every find findIndex filter test match search equals is isEqual localeCompare
# Those of them that ask what a string looks like. There are many ways to one effect.
forms: test match search startsWith endsWith isAbsolute
# Calls that leave the meaning of a tested value as it is.
transparent: toLowerCase toUpperCase trim toString valueOf String Boolean Number Set from map call slice substring substr freeze
# Calls that only compute. None is what a guard protects.
pure: >-
  join split concat keys values entries forEach map reduce sort reverse then catch finally bind isArray stringify
  parse safeParse floor ceil round min max now Date Promise Error TypeError Map Set URL require all resolve reject
  cwd dirname extname format charAt charCodeAt toFixed toISOString pop shift
# Calls that make a value safe only with the right pattern or bounds.
narrowing: >-
  replace replaceAll toString String Number BigInt parseInt parseFloat basename normalize realpath realpathSync
  stringify createTextNode literal enum regex uuid url int max min pick omit
# Those of them that only turn a value into text.
stringifying: String toString
# Those of them that leave no need to test what a string looks like.
confining: basename Number BigInt parseInt parseFloat
# Options that bear on security, though no word of theirs says so.
security-options: httpOnly sameSite shell noent nodeIntegration contextIsolation dotfiles audience issuer
# What holds the settings of a deployment. A test that depends on one can be switched off.
switches: env ENV config Config flags featureFlags features
# The parts of a query: what shapes its result, what it writes, what needs only one of its parts to hold, and what lets more through.
shaping: select include orderBy groupBy distinct sort projection columns returning
writing: data create update
alternatives: OR or $or
loosening: NOT $nor orWhere
# What `learn` leaves out beside tests: folders by name, and files by a part of the name between dots.
unlearned-folders: test tests __tests__ spec specs e2e fixture fixtures __fixtures__ mock mocks __mocks__ cypress playwright testdata example examples sample samples demo docs benchmark benchmarks dist vendor node_modules coverage .prevent .storybook
unlearned-files: test tests spec e2e fixture mock stories cy d min bundle gulpfile Gruntfile webpack rollup karma postcss playwright jest vitest eslint eslintrc

# These lists hold stems: the beginnings of the words within a name or a text.

sanitizer-stems: escape sanit encode quote purif clean strip safe secure valid ensure redact mask hash encrypt clamp xss
check-stems: assert verif valid check ensure require auth guard enforce protect permi allow can cannot csrf limit throttl invariant restrict access admin helmet
# What a guard is there to protect, the gravest first.
change-stems: >-
  delete destroy remove unlink rm drop update upsert insert create write save transfer pay charge refund grant
  exec spawn run sign login extract mkdir rename copy upload merge assign set
read-stems: read stat find query select send pipe open request download load render json end get post push navigate
query-stems: find where update delete count aggregate
security-stems: >-
  auth unauth forbid permi role admin owner tenant member access scope token secret password credential session
  cookie csrf xsrf cors origin nonce signature hmac jwt alg verif valid invalid sanit escape safe unsafe secure secur
  trust allow deny denied block blacklist whitelist proto constructor travers inject xss ssrf redirect limit throttl
  timing crypto random mfa 2fa otp enforce private sandbox expir revok replay workspace organization team 401 403 429
secret-stems: secret pass pwd token key credential auth salt pin otp code signature bearer private
# The class of a lock that nobody labelled is the first of these with a word in its sentence.
injection-stems: exec spawn eval html escape sql unsafe proto raw
callback-stems: csrf oauth signature webhook
cryptography-stems: secret random timing cipher crypto
forgery-stems: redirect fetch hostname href location goto
file-stems: path file stat stream basename
session-stems: session login password jwt 2fa mfa otp
limit-stems: pattern limit length
# Words of commit messages, for --harvest.
advisory-stems: >-
  cve ghsa cwe security vuln exploit xss csrf ssrf idor rce sqli redos injection traversal pollution bypass escalation
  unauthori unauthenticated leak spoof takeover
fix-stems: fix fixes fixed hotfix patch prevent harden restrict enforce reject disallow ensure require check validat sanit escap
