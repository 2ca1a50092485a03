# Layers that say a route is open on purpose.
open: "public* *public allowAnonymous skipAuth noAuth optional*Auth* maybe*"
# Guards of one existing record, which a route that creates has no use for.
per-record: "*owner* *ownership* ensure*Access"
