package detector

# METADATA
# description: A route under /admin has no guard. `prevent routes --format json` shows what a route holds.
findings contains {"route": route.id, "message": sprintf("%s has no guard", [route.path])} if {
	some route in input.routes
	startswith(route.path, "/admin")
	count(route.guards) == 0
}
