# METADATA
# title: A change takes a guard off a route
package detector

# METADATA
# description: A guard is gone, and no new one stands in its place, as one would that was renamed, moved or replaced.
findings contains {"route": route.id, "message": message} if {
	some route in input.routes
	lost := _missing(_in_sight(route), route.guards)
	count(lost) > 0
	count(_missing(route.guards, route.guardsBefore)) == 0
	not _made_up_for(route)
	message := sprintf("this change takes %s off %s", [concat(" and ", lost), _title(route)])
}

# METADATA
# description: A guard stays, and no longer asks what the caller may do, as when it loses its role.
findings contains {"route": route.id, "message": message} if {
	some route in input.routes
	count(_missing(route.guardsBefore, route.guards) | _missing(route.guards, route.guardsBefore)) == 0
	not true in {guard.authorizes | some guard in route.guards}
	some guard in route.guardsBefore
	guard.authorizes
	message := sprintf("after this change, %s no longer asks what the caller of %s may do", [guard.name, _title(route)])
}

# Where a route's mount cannot be found, a guard that came from another file may still run.
_in_sight(route) := [guard | some guard in route.guardsBefore; guard.file == route.file] if {
	"guards" in route.unknown
} else := route.guardsBefore

_missing(guards, others) := {guard.name | some guard in guards} - {guard.name | some guard in others}

# A guard that remains asks at least as much as the handler's own check did.
_made_up_for(route) if {
	count(route.guards) > 0
	every guard in route.guardsBefore {
		_is_covered(guard, route)
	}
}

_is_covered(guard, route) if guard.name in {kept.name | some kept in route.guards}

_is_covered(guard, _) if {
	guard.inHandler
	not guard.authorizes
}

_title(route) := concat(" ", [route.method, route.path]) if route.kind == "http"

else := route.path
