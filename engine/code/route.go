package code

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Route is an entry point: an HTTP handler, a server action, a procedure, a socket's message, a tool or a job.
type Route struct {
	// Framework is nil for a function that only looks like a handler.
	Framework *Framework
	Kind      string
	// Method is in upper case. It is "" where there is none or it is not known.
	Method string
	// Site is what to mark for the route as a whole, and registration the call that declares it, if one does.
	Site, registration Ref
	// Path is the route's own, without the prefixes of its routers. UnknownText stands for what is not constant.
	Path string
	// Schemas validate what the caller sends.
	Schemas []Ref

	spec *routeSpec
	// router is what the route is registered on, and builder the name that a procedure's chain starts from.
	router, builder Ref
	// layers are those that are written with the route.
	layers []Ref
	// handler is the function, once found; pending is what still has to be followed into another file.
	handler, pending Ref
	// wrapped says that a wrapper stands between the framework and the handler.
	wrapped    bool
	placements []Placement
	// origins and checksMade are asked for by several detectors.
	origins    Answers[*tsgo.Node, Origin]
	checksMade Answers[struct{}, []Guard]
}

// Handler returns the route's function, which may be in another file, or the zero Ref.
func (r *Route) Handler() Ref {
	if r.pending.Node != nil {
		r.unwrap(r.pending, false)
	}
	return r.handler
}

// Mutates reports whether the route's method is one that changes state.
func (r *Route) Mutates() bool {
	return r.Method != "" && !slices.Contains([]string{"GET", "HEAD", "OPTIONS", "ALL"}, r.Method)
}

// IsRouted reports whether a router serves the route by its path.
func (r *Route) IsRouted() bool { return r.router.Node != nil && r.Kind == "http" }

// IsFileRoute reports whether the route is an export of its file.
func (r *Route) IsFileRoute() bool { return r.spec != nil && r.spec.Exports != nil }

// Group is the same for the routes of one router, class or file, within a file.
func (r *Route) Group() string {
	if r.IsRouted() {
		root, _, _ := strings.Cut(strings.TrimPrefix(source.DottedName(r.router.Node), "this."), ".")
		return root
	}
	if holder := r.Site.Node.Parent.Parent; holder != nil && tsgo.IsClass(holder) {
		return source.NameOf(holder)
	}
	return r.Kind
}

// Title names the route in a message.
func (r *Route) Title() string {
	if r.Kind == "http" {
		return strings.TrimSpace(r.Method + " " + strings.ReplaceAll(r.Path, UnknownText, "…"))
	}
	return cmp.Or(r.Path, "this handler")
}

// InputBelow returns what is left of the fields f of a parameter below the part that the caller fills in.
func (r *Route) InputBelow(parameter *tsgo.Node, f Fields) (rest Fields, ok bool) {
	if r.spec == nil || r.spec.Input == nil || parameter.Parent != r.handler.Node {
		return "", false
	}
	if first := r.spec.Input[0]; first == "*" || Field(first).isNumber() {
		// A wrapper may put a context of its own first.
		return f, r.spec.Input.Has(strconv.Itoa(IndexOf(parameter)+1)) && (first != "*" || !r.wrapped || IndexOf(parameter) > 0)
	}
	head, rest := f.First()
	return rest, IndexOf(parameter) == 0 && (head == Deep || head != "" && r.spec.Input.Has(head.name()))
}

// Routes returns the routes that a file declares, in source order.
func (u *Unit) Routes() []*Route {
	if !u.routed && u.File.Root() != nil {
		u.routed = true // finding a router may ask what a parameter is, which asks for the routes so far
		u.findRoutes()
		slices.SortStableFunc(u.routes, func(a, b *Route) int { return a.Site.Node.Pos() - b.Site.Node.Pos() })
	}
	return u.routes
}

// Handlers is Routes, and a route for each other function that takes a request.
func (u *Unit) Handlers() []*Route {
	if u.handlersHere == nil {
		u.handlersHere = append([]*Route{}, u.Routes()...)
		for _, function := range u.Functions() {
			parameters := ParametersOf(function)
			if len(parameters) == 0 || source.EnclosingFunction(function) != nil && len(parameters) == 1 && !u.isEvent(parameters[0]) {
				continue
			}
			if first := Words(source.NameOf(parameters[0])); first != "req " && first != "request " && !u.isEvent(parameters[0]) {
				continue
			}
			if route := u.handlers[function]; route == nil || route.handler.Node != function || route.Site.Unit != u {
				u.handlersHere = append(u.handlersHere, u.Loose(function))
			}
		}
	}
	return u.handlersHere
}

// isEvent holds for a parameter that is known to be a framework's whole request, under a name that other things have too.
func (u *Unit) isEvent(parameter *tsgo.Node) bool {
	return u.Known().Requests.Match(source.NameOf(parameter)) && u.Ref(parameter, "").MemberOf(setEvents) == inside
}

// Loose returns a route for a function that no registration in its file names.
func (u *Unit) Loose(function *tsgo.Node) *Route {
	return &Route{Site: u.Ref(siteOf(function), ""), Path: source.OwnName(function), handler: u.Ref(function, "")}
}

// RouteOf returns the route whose handler or middleware a function of this file is, or nil.
// One that another file registers is known once that route's Handler has been asked for.
func (u *Unit) RouteOf(function *tsgo.Node) *Route {
	if u.handlers[function] == nil {
		u.Routes()
	}
	return u.handlers[function]
}

// Adopt records that a function is called as the route's handler is, with the framework's own arguments.
func (r *Route) Adopt(function Ref) {
	if function.Node != nil && function.handlers[function.Node] == nil {
		function.handlers[function.Node] = r
	}
}

// siteOf returns what to mark for a function as a whole: its name, or else its first parameter.
func siteOf(function *tsgo.Node) *tsgo.Node {
	holder := source.Parent(function)
	switch {
	case function.Name() != nil:
		return function.Name()
	case holder.Kind == tsgo.KindVariableDeclaration || holder.Kind == tsgo.KindPropertyAssignment:
		return holder.Name()
	case len(function.Parameters()) > 0:
		return function.Parameters()[0]
	}
	return function
}

// unwrap finds the function inside `withAuth(handler, options)`, and keeps the wrappers as layers.
func (r *Route) unwrap(value Ref, local bool) {
	const maxWrappers = 8
	r.pending = Ref{}
	for range maxWrappers {
		if function := value.Resolved(true); function.IsModule && local {
			r.pending = value
			return
		}
		value = value.Resolved(local)
		switch {
		case value.Node == nil || value.Fields != "" || value.IsModule:
			return
		case tsgo.IsFunction(value.Node) && value.Node.Body() != nil:
			r.handler = value
			r.Adopt(value)
			return
		case value.Node.Kind == tsgo.KindArrayLiteralExpression && len(value.Node.Elements()) > 0:
			value = r.takeLast(value.Unit, value.Node.Elements())
		case value.Node.Kind == tsgo.KindCallExpression:
			inner := r.inside(value)
			if inner.Node == nil && local {
				r.pending = value
				return
			}
			if value = inner; inner.Node == nil {
				return
			}
		default:
			return
		}
	}
}

func (r *Route) takeLast(u *Unit, nodes []*tsgo.Node) Ref {
	for _, node := range nodes[:len(nodes)-1] {
		r.addLayer(u.Ref(node, ""))
	}
	return u.Ref(nodes[len(nodes)-1], "")
}

// inside returns the handler that a call wraps or makes, and takes in what stands beside it.
func (r *Route) inside(call Ref) (inner Ref) {
	best, at := 0, -1
	for i, argument := range call.Node.Arguments() {
		if candidate, rank := call.Ref(argument, "").handlerIn(); rank > 0 && rank >= best {
			inner, best, at = candidate, rank, i
		}
	}
	if best < 2 && r.pending.Node == nil && (inner.Node == nil || inner.Resolved(true).IsModule && inner.Wrapped().Node == nil) {
		if made := call.Made(); made.Node != nil {
			return made
		}
	}
	if at < 0 {
		return Ref{}
	}
	r.layers, r.wrapped = append(r.layers, call.Ref(call.Node.Expression(), "")), true
	for i, argument := range call.Node.Arguments() {
		if i != at || Bare(argument).Kind == tsgo.KindObjectLiteralExpression {
			r.addLayer(call.Ref(argument, ""))
		}
	}
	return inner
}

// Made returns the value of the last return in the function of the project that a call runs.
func (r Ref) Made() Ref {
	if callee := r.Callee(r.Node); callee.Node != nil {
		if exits := ReturnsOf(callee.Node); len(exits) > 0 {
			return callee.Ref(Returned(exits[len(exits)-1]), "")
		}
	}
	return Ref{}
}

// handlerIn ranks a wrapper's argument: 2 for a function, 1 for what may lead to one, and else 0.
func (r Ref) handlerIn() (handler Ref, rank int) {
	switch value := r.Resolved(true); {
	case value.Node == nil:
	case value.IsModule:
		return r, 1
	case value.Fields != "":
	case tsgo.IsFunction(value.Node):
		return r, 2
	case value.Node.Kind == tsgo.KindCallExpression && !r.Known().Schemas.Within(source.DottedName(value.Node)):
		return r, 1
	case value.Node.Kind == tsgo.KindObjectLiteralExpression:
		for _, property := range value.Node.Properties() {
			if r.Known().Handlers.Match(source.NameOf(property)) {
				return value.Ref(PropertyValue(property), ""), 2
			}
		}
	}
	return Ref{}, 0
}

// addLayer flattens lists of middleware, and options such as Fastify's `{preHandler: […]}`.
func (r *Route) addLayer(layer Ref) {
	const maxLayers = 200
	if layer.Node == nil || len(r.layers) >= maxLayers {
		return
	}
	if layer.Node.Kind == tsgo.KindSpreadElement {
		layer.Node = layer.Node.Expression()
	}
	known, value := layer.Known(), layer.Resolved(true)
	switch {
	case value.Node == nil || IsLiteral(value.Node) && !value.IsModule:
	case value.Fields == "" && value.Node.Kind == tsgo.KindArrayLiteralExpression && !value.Node.Holds(layer.Node.Parent):
		for _, element := range value.Node.Elements() {
			r.addLayer(value.Ref(element, ""))
		}
	case value.Fields == "" && value.Node.Kind == tsgo.KindObjectLiteralExpression && !value.Node.Holds(layer.Node.Parent):
		for _, property := range value.Node.Properties() {
			name, option := source.NameOf(property), value.Ref(PropertyValue(property), "")
			switch truth, isPlain := Truthiness(option.Node); {
			case known.Handlers.Match(name), isPlain && !truth:
			case known.Schemas.Match(name):
				r.Schemas = append(r.Schemas, option)
			case known.Inputs.Match(name):
				r.Schemas = append(r.Schemas, value)
			case property.Kind == tsgo.KindPropertyAssignment && (known.Authenticators.Match(name) || known.Authorizers.Match(name) || known.Open.Match(name)):
				r.layers = append(r.layers, value.Ref(property, "")) // `auth: "jwt"`, `requiredPermissions: […]`
			default:
				r.addLayer(option)
			}
		}
	default:
		r.layers = append(r.layers, layer)
		if value.Fields == "" && tsgo.IsFunction(value.Node) {
			r.Adopt(value)
		}
	}
}

// LayerName names a middleware, a wrapper, a decorator or an option as it is written, or is "" for a function that has no name.
func LayerName(layer Ref) string {
	switch {
	case layer.Fields != "":
		return layer.Text()
	case layer.Node.Kind == tsgo.KindNewExpression:
		return source.DottedName(layer.Node.Expression())
	}
	return strings.TrimSuffix(strings.TrimPrefix(cmp.Or(source.DottedName(layer.Node), source.NameOf(layer.Node)), "this."), ".bind")
}

// LayerCode returns the function or class that a layer runs, or the factory that makes it. It is the zero Ref for a library's.
func LayerCode(layer Ref) Ref {
	const maxFactories = 4
	for range maxFactories {
		value := layer.Resolved(false)
		switch {
		case value.Node == nil || value.IsModule || value.Fields != "":
			return Ref{}
		case tsgo.IsClass(value.Node), tsgo.IsFunction(value.Node) && value.Node.Body() != nil:
			return value
		case !IsCall(value.Node):
			return Ref{}
		}
		layer = value.Ref(CalleeOf(value.Node), "")
		if maker := layer.Resolved(false); maker.IsModule || maker.Fields != "" || maker.IsGlobal() {
			// A library's `middleware(fn)`.
			if at := slices.IndexFunc(value.Node.Arguments(), tsgo.IsFunction); at >= 0 {
				return value.Ref(value.Node.Arguments()[at], "")
			}
		}
	}
	return Ref{}
}

func (r *Route) takesInput(kinds Globs) bool {
	return r != nil && r.spec != nil && r.spec.Input != nil && kinds.Has(r.Kind)
}
