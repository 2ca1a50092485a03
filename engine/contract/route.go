package contract

// Route is an entry point: an HTTP handler, a server action, an RPC procedure,
// a socket message, an MCP tool, an IPC handler or a job.
type Route struct {
	ID        string `json:"id"`
	Framework string `json:"framework"`
	Kind      string `json:"kind"`
	// Method is in upper case. It is "ALL" for a handler of every method, and "" for a kind that has none.
	Method string `json:"method"`
	// Path has the prefixes under which the router is mounted. For a procedure or a tool it is the name.
	Path string `json:"path"`
	// File and Line are the handler's.
	File string `json:"file"`
	Line int    `json:"line"`
	// Router is the same for the routes of one router, class or file.
	Router string `json:"router"`
	// Guards are all that can refuse the caller before the handler does its work, in order.
	Guards []Guard `json:"guards"`
	// Open says that it is meant to need no guard: it is marked so, or is a sign-in, a webhook or the like.
	Open   bool `json:"open"`
	Writes bool `json:"writes"`
	// Scoped says that the handler tells what it calls who the caller is.
	Scoped bool `json:"scoped"`
	// Limited says that something limits the rate of its requests.
	Limited bool `json:"limited"`
	// IDs name the records' keys that the handler takes from its caller.
	IDs   []string `json:"ids"`
	Sinks []string `json:"sinks"`
	// Unknown names what could not be worked out: "path", "guards" or "handler".
	Unknown []string `json:"unknown,omitempty"`
}

// Guard is a middleware, decorator, wrapper or check that can refuse a route's caller.
type Guard struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Authorizes is set where it asks what the caller may do, and not only who it is.
	Authorizes bool `json:"authorizes"`
	InHandler  bool `json:"inHandler"`
}

// ChangedRoute is a route that a change touches.
type ChangedRoute struct {
	Route

	// Introduced is set where the base lacks the route.
	Introduced   bool    `json:"introduced"`
	GuardsBefore []Guard `json:"guardsBefore"`
}
