# Guards under which any record may be reached.
administrators: "*admin* *administrator* *superadmin* *sysadmin* *manageUsers *superuser* *staff* *cron* *internal*"
# Calls that show the sender to be a trusted service, and stores that hold no records of their own.
machines: verify*Signature constructEvent*
caches: redis* kv *cache fetch download* count
# A request that brings one of these proves its right by knowing it.
secrets: "*token *secret *signature *password *code"
# Ids that seldom name a record of a user's, and so may be read by anyone.
shared: >-
  *price*Id *plan*Id *product*Id *provider*Id *country*Id *currency*Id *language*Id *locale*Id *integration*Id *category*Id
  client*Id app*Id request*Id correlation*Id trace*Id session*Id external*Id device*Id
# The parts of a request that are its address. An id there is what the route is about.
address: param query searchParam getRouterParam
# Tests that are true for a caller who may pass.
grants: can* may* has* *owner* *member* *allowed* *authorized* *admin* *equal*

# Fields besides ids that choose the record of a change.
keys: slug name username email domain key
# Calls whose first argument alone chooses the record.
targeted: "*ById* *ByIdentifier* findOneAndUpdate updateOne"
