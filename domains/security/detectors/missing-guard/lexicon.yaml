# Layers that say a route is open on purpose.
open: "public* *public allowAnonymous skipAuth noAuth optional*Auth* maybe*"
