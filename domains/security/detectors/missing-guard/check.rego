# METADATA
# title: A route without the guard that its neighbours have
package detector

# METADATA
# description: Two thirds of a route's siblings ask who the caller is, or what it may do, and this one does not.
findings contains {"route": route.id, "message": message} if {
	some route in _suspects
	lack := _lack(route)
	not _excused(route, lack.guard)
	message := sprintf(
		"%s has no guard such as %s, which %d of its %d siblings have",
		[_title(route), lack.guard.name, lack.having, lack.siblings],
	)
}

# METADATA
# description: >-
#   A route that writes has no guard at all, nor has any sibling, and three in four around it have one.
#   One that takes a token or limits its rate is taken to be meant for anybody.
findings contains {"route": route.id, "message": message} if {
	some route in _suspects
	not route.scoped
	not route.limited
	count(_guarded.writes[route.router].any) == 0
	around := _areas[route.area][route.framework]
	around.guarded >= 5
	around.guarded * 4 >= (around.all - count(_groups.writes[route.router])) * 3
	message := sprintf(
		"%s writes and has no guard, as %d of the %d routes that write in %s have",
		[_title(route), around.guarded, around.all, route.area],
	)
}

_judged(route) if not route.open

_suspects := [route | some route in input.routes; _judged(route)]

_known := [route | some route in array.concat(input.routes, input.others); _judged(route)]

_mutates(route) if route.method in {"POST", "PUT", "PATCH", "DELETE"}

_mutates(route) if {
	route.method in {"", "ALL"}
	route.writes
}

_routers := {route.router | some route in _suspects}

_by_router[route.router][i] := route if {
	some i, route in _known
	route.router in _routers
}

# A route that reads is held only to the standard of others that read.
_groups := {
	"writes": _by_router,
	"reads": {router: [route | some route in routes; not _mutates(route)] | some router, routes in _by_router},
}

_guarded := {kind: {router: _guards_of(routes) | some router, routes in routers} | some kind, routers in _groups}

_guards_of(routes) := {
	"any": [route.guards[0] | some route in routes],
	"authorizing": [_authorizing(route)[0] | some route in routes],
	"beyond_scope": [_authorizing(route)[0] | some route in routes; route.scoped],
}

_authorizing(route) := [guard | some guard in route.guards; guard.authorizes]

_kind(route) := "writes" if _mutates(route)

else := "reads"

_lack(route) := _most(route, "any") if {
	count(route.guards) == 0
} else := _most(route, "authorizing") if {
	count(_authorizing(route)) == 0
	not route.scoped
	_touches_records(route)
} else := _most(route, "beyond_scope") if {
	# To name the caller in a query is not enough where the siblings do so and ask for a permission as well.
	count(_authorizing(route)) == 0
	_mutates(route)
}

_touches_records(route) if _mutates(route)

_touches_records(route) if count(route.ids) > 0

_most(route, strength) := {"guard": guards[0], "having": count(guards), "siblings": siblings} if {
	guards := _guarded[_kind(route)][route.router][strength]
	siblings := count(_groups[_kind(route)][route.router]) - 1
	count(guards) * 3 >= siblings * 2
	count(guards) >= _needed(route)
}

# Reads are often open, and a file exports few methods.
_needed(route) := 3 if {
	not _mutates(route)
} else := 1 if {
	endswith(route.router, "#http")
} else := 2

# Where siblings check in their bodies, a query that names the caller does the same job.
_excused(route, guard) if {
	route.scoped
	guard.inHandler
}

_excused(route, guard) if {
	route.method == "POST"
	regex.match(`^(/[^:]*|(.*\.)?(create|add|new)[^.]*)$`, route.path)
	some names in input.options["per-record"]
	some name in split(lower(names), " ")
	glob.match(name, null, lower(guard.name))
}

_wanted_areas := {route.area | some route in _suspects}

_areas := {area: {framework: _tally(routes) | some framework, routes in frameworks} | some area, frameworks in _writing}

_tally(routes) := {"all": count(routes), "guarded": count([1 | some route in routes; route.guards[0]])}

# Each route is filed under its own folders. To search all routes for each area takes time by the square.
_writing[area][route.framework][i] := route if {
	count(_wanted_areas) > 0
	some i, route in _known
	route.writes
	some area in _folders(route.router)
	area in _wanted_areas
}

_folders(name) := {"."} | {substring(name, 0, end) | some end in indexof_n(name, "/")}

_title(route) := concat(" ", [route.method, route.path]) if route.kind == "http"

else := route.path
