# What names mean in an application. A file in .prevent/domains/security/words/ adds to these lists.
# docs/application-logic.md says how a name is matched.

# The methods of HTTP, the names of routers and of their paths, and the options that hold a handler or a schema.
methods: get post put patch delete del head options all
routers: "*router *route app server fastify"
paths: "*path *prefix *base *url *route"
handlers: handler fn handle resolve resolver execute run
schemas: "*schema validate* validator *validator validation* z yup Joi celebrate"
# The method of a class that serves as middleware, and the calls by which middleware lets a request go on.
layers: canActivate use intercept
continuations: next done

# The request, and its parts that the client chooses.
requests: req request ctx context c event
responses: res response reply next
inputs: >-
  param query body input parsedInput searchParam json formData text valid payload arg parseBody readBody getQuery getRouterParam
  messageBody getArgs rawInput getRawInput clientInput req*Body get*Body read*Body get*Query queryParams get*RouterParam get*SearchParams
bodies: body rawBody json text formData arrayBuffer parseBody payload
# Calls whose result is still their first argument.
parsers: parse* safeParse* validate* Number String ObjectId decodeURIComponent fromEntries URL URLSearchParams getSearchParams readBody getQuery getRouterParam

# Who is asking: members of the request or context, and calls that find out.
callers: >-
  user* currentUser* session auth* authentication state locals workspace* tenant* org* organization* organisation* team* account* member* partner* program*
  principal viewer actor caller role api *auth space authorization
# What a caller brings to prove who it is, or that it may.
credentials: "*token *secret *signature *password *passcode *apiKey *authorization *authHeader *bearer *jwt *cookie *otp *credential"
sessions: >-
  auth getAuth* get*Session getSessionUser currentUser getCurrentUser* getLoggedInUser auth.getUser getToken
  getUserFrom*Request getUserFrom*Session require*User* require*Login* requireSession requireAuth* checkAuth validateRequest authenticate*
  userFrom*Session userFrom*Request Meteor.userId Meteor.user Meteor.userAsync verifySession verifyAuth* get*AuthUser* get*AuthenticatedUser*

# Guards, as middleware, wrappers, decorators or calls: of who it is, and of what they may do.
authenticators: >-
  *auth *auth*Middleware *guard auth*Procedure auth*Client checkLogin authRequired *authenticate* *authenticated* authed* *authentication* *jwt* protect protected* private*
  require*Login require*User require*Session *loggedIn* loginRequired verify*Token check*Token valid*Token withSession sessionMiddleware withUser withWorkspace withTeam with*Profile
  apiKey *apiKey*Middleware require*ApiKey verify*ApiKey validate*ApiKey check*ApiKey with*ApiKey webhooks.constructEvent*
authorizers: >-
  *authorize* *authorise* *authorized* *authorization* *authz* *permission* *access *access*OrThrow *accessControl* *access*To* *acl* *rbac* *policyGuard
  *can* cannot *privilege* *role *roleGuard *admin *administrator *administratorGuard *superadmin* adminOnly admin*Procedure admin*Client *admin*Middleware *admin*Guard *superuser* *staff
  *ownership* check*Owner* verify*Owner* assert*Owner* require*Owner* ensure*Owner* assert*Owned* require*Owned* is*Owner* *membership* is*Member* require*Member* assert*Member* require*Scope allowedTo* restrictTo
# Those who may do anything.
administrators: "*admin* *administrator* *superadmin* *sysadmin* *superuser* *staff* *manageUsers"
# The errors and codes with which a guard turns a caller away.
denials: >-
  *unauthorized* *unauthorised* *unauthenticated* *forbidden* *notAuthorized* *notAuthenticated* *notLoggedIn* *loginRequired* *notHave*Permission* *notHave*Access* *accessDenied* *permissionDenied* *noPrivilege*
  authenticationError authorizationError authenticationRequired* *insufficientPermission* redirectTo*Login* redirectTo*SignIn* *oauthFlow
# Guards that are called for their effect, besides those of the set `checkers`.
checks: authorize* authorise* authenticate* protect* *andAuthorize* *orAuthorize* restrict* enforce* deny* can cannot constructEvent*
# Sign-in pages, and the calls that send a caller to one.
logins: login signIn signin logIn
redirects: "*redirect* URL"
# The names of a request's path, by which middleware tells routes apart.
addresses: path pathname originalUrl url
# Layers that refuse a request for another reason than who sent it.
indifferent: "*csrf* *xsrf* *csurf* *cors* *captcha* *demo*"
# Layers that say a route is open on purpose, and those that only limit its rate.
open: "public* *public allowAnonymous skipAuth noAuth optional*Auth* maybe* onboarding* guestOnly requireGuest requireAnonymous throwIfAuthenticated redirectIfAuthenticated redirectIfLoggedIn"
limits: "*rateLimit* *ratelimit* *limiter* *throttle* *throttler* *slowDown*"
# Routes that are open by design.
public: >-
  *login* *logout* *signIn* *signin* *signUp* *signup* *signOut* *register* *forgot* *reset* *verify* *confirm* *callback* *webhook* *health* healthz livez readyz *ping* status version
  *public* *oauth* *sso* *saml* auth token refresh *unsubscribe* *invite* *invitation* *withToken *byToken *share* *embed* *track* *cron* *setup* *onboarding* *onboard* init* *recover* docs schema wellKnown contact robots sitemap openapi
# Those of them that are records too: anyone may follow an invitation, but not delete one.
managed: "*webhook* *invite* *invitation* *share* *embed* *track* token contact docs schema status version"

# Stores: the members of a context that hold one, and what calls do to it.
stores: db transaction tx trx prisma database drizzle models em repo* repository services
reads: find* get* retrieve* fetch* load* read* select* lookup* query* list* count* first download* export*
creates: create* insert* add* save* record* bulkCreate
updates: update* upsert* set* patch* edit* save* increment* decrement* incr* decr* mark* reset* rename* move* transfer* cancel* approve* reject* publish* *AndUpdate *AndReplace
deletes: delete* softDelete* hardDelete* remove* destroy* del revoke* archive* purge* *AndDelete *AndRemove
# Calls that take SQL, and calls whose first argument names the table.
statements: query* execute* exec run raw prepare unsafe
tables: insert insertInto into update updateTable delete deleteFrom from table collection knex db trx getRepository model
filters: where* andWhere filter eq match
# Calls that are named as if they reached a store or checked a caller, and do neither.
tools: >-
  create*Client create*Context* create*Caller create*Ability* *ability.create* *abilityFactory.* createHash createHmac createId createSalt*
  getTranslation* getLocale getFormatter setHeader* setCookie* setTimeout URL.canParse fs.access fsp.access promises.access
# Receivers that are not a store of records.
collections: headers cookies cookieStore searchParams formData *map *set *cache* JSON Object Array Promise Math res response reply url

# Checks.
predicates: is* has* can* should* may* compare* *equal* *matches includes some every test
refusals: notFound* forbidden* unauthorized* unauthorised* throw* deny* badRequest
# Calls that decide nothing.
inert: >-
  console.* log* logger.* *Logger.* log.* debug *audit* track* capture* metrics.* analytics.* revalidate* json send status
  stringify redirect waitUntil *Error *Exception Response

# Values that the program's author or operator chooses, and so need not be shown to be safe.
settings: options opts template env config cfg conf settings constants nonce theme strings translations
# Fields that hold a number or a key which the program made.
generated: id pid uuid *count *length size index width height total *at
