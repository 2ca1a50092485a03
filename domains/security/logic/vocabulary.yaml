# What the detectors of application logic know of frameworks and habits.
# docs/application-logic.md says how a name is matched.

# Handlers: a router's methods, the last call of a procedure's builder, and
# functions that take a path and a handler.
methods: get post put patch delete del all
procedures: action mutation query handler
registrars: create*Endpoint create*Route defineRoute

# The request, and its parts that the client chooses.
requests: req request ctx context c event
responses: res response reply next
inputs: param query body input parsedInput searchParam json formData text valid payload arg parseBody readBody getQuery getRouterParam
bodies: body rawBody json text formData arrayBuffer parseBody payload
# Calls whose result is still their first argument.
parsers: parse* safeParse* validate* Number String ObjectId decodeURIComponent fromEntries URL URLSearchParams getSearchParams readBody getQuery getRouterParam

# Who is asking: members of the request or context, and calls that find out.
callers: user* currentUser* session auth* state locals workspace* tenant* org* organization* organisation* team* account* member* partner* program* principal viewer actor
sessions: >-
  auth getAuth* get*Session getSessionUser currentUser getCurrentUser* getLoggedInUser auth.getUser getToken
  getUserFrom*Request getUserFrom*Session require*User* requireSession requireAuth* checkAuth validateRequest authenticate*

# Guards, as middleware, wrappers, decorators or calls: of who it is, and of what they may do.
authenticators: >-
  *auth *auth*Middleware *authGuard authRequired *authenticate* *authenticated* authed* *authentication* *jwt* protect protected* private*
  require*Login require*User require*Session *loggedIn* loginRequired verify*Token check*Token withSession sessionMiddleware withUser withWorkspace withTeam with*Profile *apiKey*
authorizers: >-
  *authorize* *authorise* *authorized* *authorization* *authz* *permission* *access *access*OrThrow *accessControl* *access*To* *acl* *rbac* *policyGuard
  can* cannot ensureCan* assertCan* userCan* *role *roleGuard *admin adminOnly admin*Procedure admin*Client *admin*Middleware *admin*Guard *superuser* *staff
  *ownership* check*Owner* verify*Owner* assert*Owner* require*Owner* ensure*Owner* is*Owner* *membership* is*Member* require*Member* assert*Member* require*Scope allowedTo* restrictTo
# Routes that are open by design.
public: >-
  *login* *logout* *signIn* *signin* *signUp* *signup* *signOut* *register* *forgot* *reset* *verify* *confirm* *callback* *webhook* *health* *ping* status version
  *public* *oauth* *sso* *saml* auth token refresh *unsubscribe* *invite* *invitation* *withToken *byToken *share* *embed* *track* *cron* contact robots sitemap openapi

# Stores: the members of a context that hold one, and what calls do to it.
stores: db prisma database drizzle models em repo* repository services
reads: find* get* retrieve* fetch* load* read* select* lookup* query* list* count* first download* export*
creates: create* insert* add* save* record* bulkCreate
updates: update* upsert* set* patch* edit* save* increment* decrement* incr* decr* mark* reset* rename* move* transfer* cancel* approve* reject* publish* *AndUpdate *AndReplace
deletes: delete* remove* destroy* del revoke* archive* purge* *AndDelete *AndRemove
# Calls that take SQL, and calls whose first argument names the table.
statements: query* execute* exec run raw prepare unsafe
tables: insert insertInto into update updateTable delete deleteFrom from table collection knex db trx getRepository model
filters: where* andWhere filter eq match
# Receivers that are not a store of records.
collections: headers cookies cookieStore searchParams formData *map *set *cache* JSON Object Array Promise Math res response reply url

# Checks.
predicates: is* has* can* should* may* compare* *equal* *matches includes some every test
assertions: assert invariant assert.ok
exits: throw notFound redirect forbidden unauthorized process.exit throw* fail
refusals: notFound* forbidden* unauthorized* unauthorised* throw* deny* badRequest
# Calls that decide nothing.
inert: >-
  console.* log* logger.* *Logger.* log.* debug *audit* track* capture* metrics.* analytics.* revalidate* json send status
  stringify redirect waitUntil *Error *Exception Response
tests: test tests spec e2e fixtures mocks
