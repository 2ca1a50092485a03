package logic

import (
	"cmp"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Style is how a handler is declared.
type Style uint8

// The styles of a Handler.
const (
	// Routed is `router.post("/path", guard, handler)`.
	Routed Style = iota
	// Exported is `export const POST`, or Remix's `action` and `loader`.
	Exported
	// Procedure ends a chain of builders, as in tRPC.
	Procedure
	// Decorated is a controller's method, as in NestJS.
	Decorated
	// Action is a server action: its parameters are the client's.
	Action
	// Loose is any other function that takes a request.
	Loose
)

// Handler is code that a request starts.
type Handler struct {
	Style Style
	// Site is what to mark for the handler as a whole.
	Site *tsgo.Node
	// Function is nil where the handler is imported; Reference then names it.
	Function, Reference *tsgo.Node
	// Method is in upper case, or "" where it is not known.
	Method string
	// Route is the path or the name under which it is reached.
	Route string
	// Group is the same for siblings: the routes of one router, class or file.
	Group string
	// Layers run before it: middleware, wrappers, decorators and builders.
	Layers []*tsgo.Node
}

// Mutates reports whether the handler's method is one that changes state.
func (h *Handler) Mutates() bool {
	return slices.Contains([]string{"POST", "PUT", "PATCH", "DELETE", "DEL"}, h.Method)
}

// Layer returns the first of the handler's layers that names matches, or nil.
func (h *Handler) Layer(names *Names) *tsgo.Node {
	for _, layer := range h.Layers {
		if names.Within(source.DottedName(layer)) {
			return layer
		}
	}
	return nil
}

// Handlers returns the handlers that a file declares, in source order.
func Handlers(file *source.File) []*Handler { return source.Derived(file, findHandlers) }

type finder struct {
	file     *source.File
	handlers []*Handler
	// used holds the middleware that each router has been given so far.
	used map[string][]mounted
}

type mounted struct {
	prefix string
	layer  *tsgo.Node
}

func findHandlers(file *source.File) []*Handler {
	f := finder{file: file, used: map[string][]mounted{}}
	if len(Functions(file))+len(indexOf(file).calls) == 0 {
		return nil
	}
	for _, call := range indexOf(file).calls {
		if call.Node.Kind == tsgo.KindCallExpression && len(call.Arguments()) > 0 {
			f.readCall(call)
		}
	}
	for _, statement := range file.Root().Statements() {
		f.readExport(statement)
	}
	for _, function := range Functions(file) {
		f.readFunction(function)
	}
	slices.SortStableFunc(f.handlers, func(a, b *Handler) int { return a.Site.Pos() - b.Site.Pos() })
	return f.handlers
}

func (f *finder) readCall(call Call) {
	known, name, arguments := Known(), call.Last(), call.Arguments()
	router, _, isMember := strings.Cut(strings.TrimPrefix(call.Name, "this."), ".")
	route, hasRoute := source.StringValue(arguments[0])
	site := call.Node.Expression()
	switch {
	case isMember && (name == "use" || name == "addHook"):
		if !strings.HasPrefix(route, "/") {
			route = ""
		}
		for _, argument := range arguments {
			f.used[router] = append(f.used[router], mounted{strings.TrimRight(route, "/*"), argument})
		}
	case isMember && known.Methods.Match(name):
		if hasRoute {
			arguments = arguments[1:]
		} else if route, hasRoute = chainedRoute(call); !hasRoute {
			return
		}
		if strings.HasPrefix(route, "/") && len(arguments) > 0 {
			f.addRoute(&Handler{Site: source.Unwrap(site).Name(), Method: strings.ToUpper(name), Route: route, Group: router}, arguments)
		}
	case hasRoute && len(arguments) > 1 && known.Registrars.Match(name):
		method, _ := source.StringValue(Property(arguments[1], "method"))
		f.addRoute(&Handler{Site: site, Method: strings.ToUpper(method), Route: route, Group: name}, arguments[1:])
	case isMember && len(arguments) == 1 && known.Procedures.Match(name):
		h := &Handler{Style: Procedure, Site: source.Unwrap(site).Name(), Method: "POST"}
		if name == "query" {
			h.Method = "GET"
		}
		for link, ok := call, true; ok; link, ok = previousLink(link) {
			if link.Last() == "use" {
				h.addLayers(f.file, link.Arguments())
			}
			h.Reference = link.Node.Expression()
		}
		if object, _, ok := source.Member(h.Reference); ok {
			h.Layers = append(h.Layers, object)
		}
		if f.unwrap(h, arguments[0]); h.Function != nil && h.Site != nil {
			h.Route = source.OwnName(h.Function)
			f.handlers = append(f.handlers, h)
		}
	}
}

// chainedRoute reads the path of `router.route("/path").get(…).post(…)`.
func chainedRoute(call Call) (string, bool) {
	for link, ok := previousLink(call); ok; link, ok = previousLink(link) {
		if link.Last() == "route" && len(link.Arguments()) == 1 {
			return source.StringValue(link.Arguments()[0])
		}
	}
	return "", false
}

func (f *finder) addRoute(h *Handler, arguments []*tsgo.Node) {
	for _, m := range f.used[h.Group] {
		if strings.HasPrefix(h.Route, m.prefix) {
			h.addLayers(f.file, []*tsgo.Node{m.layer})
		}
	}
	last := len(arguments) - 1
	h.addLayers(f.file, arguments[:last])
	f.unwrap(h, arguments[last])
	// An HTTP client's `api.post("/path", body)` has a router's shape, but its result is used.
	isStatement := false
	for node := arguments[0].Parent; node != nil && !isStatement && !tsgo.IsFunction(node) && node.Kind != tsgo.KindAwaitExpression; node = node.Parent {
		if isStatement = node.Kind == tsgo.KindExpressionStatement; tsgo.IsStatement(node) {
			break
		}
	}
	if h.Site != nil && (h.Function != nil || isStatement && source.DottedName(h.Reference) != "") {
		f.handlers = append(f.handlers, h)
	}
}

// addLayers flattens lists of middleware, and options such as Fastify's `{preHandler: […]}`.
func (h *Handler) addLayers(file *source.File, nodes []*tsgo.Node) {
	const maxLayers = 200
	for queue := slices.Clone(nodes); len(queue) > 0 && len(h.Layers) < maxLayers; queue = queue[1:] {
		node := source.Unwrap(queue[0])
		h.Layers = append(h.Layers, node)
		switch value := file.Value(node); value.Kind {
		case tsgo.KindArrayLiteralExpression:
			queue = append(queue, value.Elements()...)
		case tsgo.KindSpreadElement:
			queue = append(queue, value.Expression())
		case tsgo.KindObjectLiteralExpression:
			for _, property := range value.Properties() {
				if queue = append(queue, ValueOf(property)); property.Kind == tsgo.KindPropertyAssignment {
					queue = append(queue, property.Name())
				}
			}
		case tsgo.KindCallExpression:
			if value != node {
				h.Layers = append(h.Layers, value)
			}
		default:
		}
	}
}

// unwrap finds the function inside `withAuth(handler, options)`, and keeps the wrappers as layers.
func (f *finder) unwrap(h *Handler, node *tsgo.Node) {
	const maxWrappers = 8
	for range maxWrappers {
		h.Reference, node = source.Unwrap(node), f.local(node)
		if tsgo.IsFunction(node) && node.Body() != nil {
			h.Function = node
		}
		if node.Kind != tsgo.KindCallExpression || len(node.Arguments()) == 0 {
			return
		}
		arguments := node.Arguments()
		inner := slices.IndexFunc(arguments, func(argument *tsgo.Node) bool { return tsgo.IsFunction(f.local(argument)) })
		if inner < 0 {
			inner = len(arguments) - 1
		}
		h.Layers = append(h.Layers, node.Expression())
		h.addLayers(f.file, slices.Delete(slices.Clone(arguments), inner, inner+1))
		node = arguments[inner]
	}
}

func (f *finder) local(node *tsgo.Node) *tsgo.Node {
	if node = f.file.Value(node); node.Kind == tsgo.KindIdentifier {
		if declaration := f.file.Declaration(node); declaration != nil && declaration.Kind == tsgo.KindFunctionDeclaration {
			return declaration
		}
	}
	return node
}

func (f *finder) readExport(statement *tsgo.Node) {
	exported := statement.ModifierFlags()&tsgo.ModifierFlagsExport != 0
	switch {
	case statement.Kind == tsgo.KindExportAssignment && strings.Contains("/"+f.file.Path, "/api/"):
		f.addExport("default", statement.Expression(), statement.Expression())
	case exported && statement.Kind == tsgo.KindFunctionDeclaration && statement.Name() != nil:
		f.addExport(source.NameOf(statement), statement.Name(), statement)
	case exported && statement.Kind == tsgo.KindVariableStatement:
		for _, declaration := range statement.Declarations() {
			if value := declaration.Initializer(); value != nil {
				f.addExport(source.NameOf(declaration), declaration.Name(), value)
			}
		}
	}
}

func (f *finder) addExport(name string, site, value *tsgo.Node) {
	h := &Handler{Style: Exported, Site: site, Method: name, Route: f.file.Path}
	switch {
	case name == "loader":
		h.Method = "GET"
	case name == "action":
		h.Method = "POST"
	case name == "default":
		h.Style, h.Method = Loose, ""
	case name == strings.ToUpper(name) && Known().Methods.Match(name):
	case hasDirective(f.file.Root(), "use server"):
		h.Style, h.Method, h.Route = Action, "POST", name
	default:
		return
	}
	if f.unwrap(h, value); h.Function != nil && !f.has(h.Function) {
		f.handlers = append(f.handlers, h)
	}
}

func (f *finder) has(function *tsgo.Node) bool {
	return slices.ContainsFunc(f.handlers, func(h *Handler) bool { return h.Function == function })
}

func (f *finder) readFunction(function *tsgo.Node) {
	h := &Handler{Style: Loose, Site: Site(function), Function: function}
	switch {
	case function.Kind == tsgo.KindMethodDeclaration && h.readDecorators(function):
		h.Style, h.Group = Decorated, source.NameOf(function.Parent)
	case hasDirective(function.Body(), "use server"):
		h.Style, h.Method, h.Route = Action, "POST", source.OwnName(function)
	case takesRequest(function) && (source.EnclosingFunction(function) == nil || len(function.Parameters()) > 1):
		h.Route = source.OwnName(function)
	default:
		return
	}
	if !f.has(function) {
		f.handlers = append(f.handlers, h)
	}
}

func takesRequest(function *tsgo.Node) bool {
	parameters := function.Parameters()
	if len(parameters) == 0 {
		return false
	}
	first := Words(source.NameOf(parameters[0]))
	return first == "req " || first == "request "
}

func (h *Handler) readDecorators(method *tsgo.Node) bool {
	for _, decorator := range slices.Concat(method.Parent.Decorators(), method.Decorators()) {
		call, ok := CallAt(decorator.Expression())
		if !ok {
			continue
		}
		isMethod := Known().Methods.Match(call.Name)
		if isMethod {
			h.Method = strings.ToUpper(call.Name)
		}
		if !isMethod && call.Name != "Controller" {
			h.Layers = append(append(h.Layers, call.Node), call.Arguments()...)
		} else if len(call.Arguments()) > 0 {
			route, _ := source.StringValue(call.Arguments()[0])
			h.Route += "/" + strings.Trim(route, "/")
		}
	}
	return h.Method != ""
}

// Site returns what to mark for a function as a whole: its name, or else its first parameter.
func Site(function *tsgo.Node) *tsgo.Node {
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

// Title names the handler in a message.
func (h *Handler) Title() string {
	switch h.Style {
	case Routed, Decorated:
		return strings.TrimSpace(h.Method + " " + h.Route)
	case Exported:
		return source.NameOf(h.Site.Parent)
	default:
		return cmp.Or(source.OwnName(h.Function), "this handler")
	}
}
