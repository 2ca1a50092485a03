package code

import (
	"cmp"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

func (u *Unit) findRoutes() {
	known := u.frameworks()
	for _, call := range u.callIndex().calls {
		if call.Node.Kind != tsgo.KindTaggedTemplateExpression && len(call.Arguments()) > 0 {
			u.readRegistration(call, known)
		}
	}
	for _, spec := range known.others {
		switch {
		case spec.entry != nil:
			if u.MayHold(spec.words) && u.evidenceOf(spec.framework) != noEvidence {
				u.readTable(spec)
			}
		case spec.Exports != nil:
			u.readExports(spec)
		case spec.Decorators != nil && u.MayHold(spec.Decorators):
			u.readDecorated(spec)
		case spec.Directive != "" && strings.Contains(u.File.Text, spec.Directive):
			u.readDirective(spec)
		case spec.Property != nil && u.MayHold(spec.Property) && u.evidenceOf(spec.framework) != noEvidence:
			u.readProperties(spec)
		}
	}
	// The middleware that is written here takes the framework's arguments too.
	for _, f := range known.all {
		for _, m := range u.mountsOf(f) {
			holder := &Route{Framework: f, Kind: f.Kind, Site: m.call, router: m.router}
			if u.rankOf(f, m.router) >= byDependency || u.Known().Routers.Match(source.DottedName(m.router.Node)) && f.Shape {
				for _, layer := range m.layers {
					holder.addLayer(layer)
				}
			}
		}
	}
}

func (u *Unit) newRoute(spec *routeSpec, site *tsgo.Node, path string) *Route {
	return &Route{Framework: spec.framework, Kind: spec.Kind, Method: spec.Method, Site: u.Ref(site, ""), Path: cmp.Or(spec.Name, path), spec: spec}
}

// add keeps a route, unless its handler is that of one which was declared in a surer way.
func (u *Unit) add(route *Route, handler Ref) {
	route.unwrap(handler, true)
	if first := u.handlers[route.handler.Node]; first != nil && first != route && first.registration.Node != nil && route.registration.Node == nil && !route.IsFileRoute() {
		return
	}
	u.routes = append(u.routes, route)
}

// readRegistration takes a call for a route of the framework for which there is the best evidence.
func (u *Unit) readRegistration(call Call, known *frameworks) {
	var (
		best  Match
		spec  *routeSpec
		sured evidence
	)
	for _, use := range known.patterns.Lookup(call.Last()) {
		candidate := known.specs[use.Entry]
		if spec != nil && spec.framework == candidate.framework || u.evidenceOf(candidate.framework) == noEvidence {
			continue
		}
		if m, ok := u.Ref(call.Node, "").Fits(use.Entry); ok {
			if rank := u.rankOf(candidate.framework, m.Capture("ROUTER")); rank > sured && (rank == byRouter || looksRegistered(candidate, call.Node, &m)) {
				best, spec, sured = m, candidate, rank
			}
		}
	}
	if spec == nil {
		return
	}
	site := call.Callee()
	if name := source.Unwrap(site); name.Kind == tsgo.KindPropertyAccessExpression {
		site = name.Name()
	}
	if spec.Members {
		u.readMembers(spec, best.Capture("HANDLER"), pathsOf(best.Capture("PATH"))[0])
		return
	}
	u.addMatched(spec, &best, call, site)
}

// readTable finds the routes that are written as objects, wherever they are handed to their server.
func (u *Unit) readTable(spec *routeSpec) {
	source.Walk(u.File.Root(), func(node *tsgo.Node) bool {
		if node.Kind != tsgo.KindObjectLiteralExpression || len(node.Properties()) == 0 || slices.ContainsFunc(node.Properties(), IsSpread) {
			return !tsgo.IsType(node)
		}
		isTaken := func(r *Route) bool { return r.registration.Node == node || r.registration.Node == node.Parent }
		if m, ok := u.Ref(node, "").Fits(spec.entry); ok && strings.HasPrefix(pathsOf(m.Capture("PATH"))[0], "/") && !slices.ContainsFunc(u.routes, isTaken) {
			u.addMatched(spec, &m, Call{Node: node}, node.Properties()[0])
		}
		return true
	})
}

// addMatched adds a route for each method and path that a registration names.
func (u *Unit) addMatched(spec *routeSpec, m *Match, call Call, site *tsgo.Node) {
	for _, method := range u.methodsOf(spec, call, m.Capture("METHOD")) {
		for _, path := range pathsOf(m.Capture("PATH")) {
			route := u.newRoute(spec, site, path)
			route.Method, route.registration, route.router, route.Schemas = method, u.Ref(call.Node, ""), m.Capture("ROUTER"), m.captures("SCHEMA")
			for _, layer := range m.captures("LAYERS") {
				route.addLayer(layer)
			}
			route.readChain()
			if route.Path == "" && route.Kind != "http" {
				route.Path = nameOfHolder(holderOf(call.Node))
			}
			u.add(route, m.Capture("HANDLER"))
		}
	}
}

func (u *Unit) rankOf(f *Framework, router Ref) evidence {
	if router.Node != nil && f.isRouter(f.originOf(router, true, nil)) {
		return byRouter
	}
	return u.evidenceOf(f)
}

// looksRegistered tells a router from an HTTP client or a map, whose calls have the same names.
func looksRegistered(spec *routeSpec, call *tsgo.Node, m *Match) bool {
	router, path, handler := m.Capture("ROUTER"), m.Capture("PATH"), m.Capture("HANDLER")
	if router.Node == nil {
		return true
	}
	if spec.Kind == "http" {
		own := ""
		if path.Node != nil {
			own = pathsOf(path)[0]
		} else {
			spec.framework.originOf(router, true, func(link *Match) { own = cmp.Or(own, pathsOf(link.Capture("PATH"))[0]) })
		}
		if own = strings.TrimPrefix(own, UnknownText); !strings.HasPrefix(own, "/") && own != "*" {
			return false
		}
	}
	if _, rank := handler.handlerIn(); rank == 2 {
		return true
	}
	if source.Unwrap(CalleeOf(call)).Kind == tsgo.KindIdentifier {
		return false // a function that is imported by name has no router before it
	}
	if wrapper := Bare(handler.Node); spec.Kind != "http" && wrapper != nil && wrapper.Kind == tsgo.KindCallExpression && slices.ContainsFunc(wrapper.Arguments(), tsgo.IsFunction) {
		return true // `client.action(withAudit("delete", async () => {…}))`
	}
	// A client's answer is used; a router's is dropped, or the next route is chained to it.
	for next := call; next != nil; next = CallOf(source.Parent(next)) {
		call = next
	}
	if value := handler.Resolved(true); spec.Kind != "http" || source.Parent(call).Kind != tsgo.KindExpressionStatement {
		return value.IsModule && handler.Wrapped().Node != nil
	}
	return source.DottedName(handler.Node) != "" && !handler.Known().Bodies.Match(source.DottedName(handler.Node)) && source.DottedName(call) == source.DottedName(call.Expression()) && !slices.Contains([]string{"then", "catch"}, LastName(source.DottedName(call)))
}

func (u *Unit) methodsOf(spec *routeSpec, call Call, written Ref) []string {
	switch {
	case written.Node != nil:
		methods := pathsOf(written)
		for i, method := range methods {
			methods[i] = strings.ToUpper(strings.NewReplacer("*", "ALL", UnknownText, "ALL").Replace(method))
		}
		return methods
	case spec.Method == "":
		return []string{u.methodNamed(call.Last())}
	}
	return []string{spec.Method}
}

func (u *Unit) methodNamed(name string) string {
	if name == "del" {
		return "DELETE"
	}
	if u.Known().Methods.Match(name) {
		return strings.ToUpper(name)
	}
	return ""
}

// pathsOf reads a string or a list of them. It returns at least one, which is "" for no value.
func pathsOf(value Ref) (paths []string) {
	if value.Node == nil {
		return []string{""}
	}
	if list := value.Resolved(true); list.Node != nil && list.Fields == "" && list.Node.Kind == tsgo.KindArrayLiteralExpression {
		for _, element := range list.Node.Elements() {
			paths = append(paths, list.Ref(element, "").Fold())
		}
	}
	if paths == nil {
		return []string{value.Fold()}
	}
	return paths
}

// readMembers takes each function in an object for a route.
func (u *Unit) readMembers(spec *routeSpec, object Ref, prefix string) {
	if object = object.Resolved(true); object.Node == nil || object.Fields != "" || object.Node.Kind != tsgo.KindObjectLiteralExpression {
		return
	}
	for _, property := range object.Node.Properties() {
		if name := source.NameOf(property); name != "" {
			value := u.Ref(PropertyValue(property), "")
			if _, rank := value.handlerIn(); rank > 0 {
				route := u.newRoute(spec, property.Name(), prefix+name)
				if spec.Method == "" { // the members are named by their methods
					if route.Method, route.Path = u.methodNamed(name), cmp.Or(prefix, UnknownText); route.Method == "" {
						continue
					}
				}
				u.add(route, value)
			}
		}
	}
}

func (u *Unit) readProperties(spec *routeSpec) {
	source.Walk(u.File.Root(), func(node *tsgo.Node) bool {
		if (node.Kind == tsgo.KindPropertyAssignment || node.Kind == tsgo.KindVariableDeclaration) && spec.Property.Has(source.NameOf(node)) {
			u.readMembers(spec, u.Ref(node.Initializer(), ""), source.NameOf(node)+".")
		}
		return !tsgo.IsType(node)
	})
}

func (u *Unit) readExports(spec *routeSpec) {
	path, method, ok := u.pathByFile(spec)
	if !ok {
		return
	}
	for _, name := range spec.Exports {
		export := u.File.Exported(name)
		if export == nil {
			continue
		}
		site, value := export, u.Ref(export, "")
		if tsgo.IsFunction(export) || export.Kind == tsgo.KindVariableDeclaration || export.Kind == tsgo.KindExportSpecifier {
			site = cmp.Or(export.Name(), export)
		}
		if spec.Member != "" {
			if value.Fields = Field(spec.Member); !u.MayHold(Globs{spec.Member}) || value.Function().Node == nil {
				continue
			}
		}
		if spec.Members {
			u.readMembers(spec, value, path+spec.Prefix)
			continue
		}
		if slices.ContainsFunc(u.routes, func(r *Route) bool { return r.Site.Node == site }) {
			continue // an earlier convention has it
		}
		if spec.Method == "ALL" && u.readByMethod(spec, site, path, value) {
			continue
		}
		if _, rank := value.handlerIn(); rank > 0 || name != "default" && spec.file != nil {
			route := u.newRoute(spec, site, cmp.Or(path, name))
			route.Method = cmp.Or(method, u.methodNamed(name), spec.Method)
			u.add(route, value)
		}
	}
}

// readByMethod takes `withErrors({GET: list, POST: create})` for a route of each method.
func (u *Unit) readByMethod(spec *routeSpec, site *tsgo.Node, path string, export Ref) (found bool) {
	call := export.Resolved(false)
	if call.Node == nil || call.Fields != "" || call.Node.Kind != tsgo.KindCallExpression || len(call.Node.Arguments()) == 0 {
		return false
	}
	if object := Bare(call.Node.Arguments()[0]); object.Kind == tsgo.KindObjectLiteralExpression {
		for _, property := range object.Properties() {
			if method := u.methodNamed(source.NameOf(property)); method != "" {
				if found = true; call.Unit == u {
					site = property.Name()
				}
				route := u.newRoute(spec, site, path)
				route.Method, route.layers, route.wrapped = method, []Ref{call.Ref(call.Node.Expression(), "")}, true
				u.add(route, call.Ref(PropertyValue(property), ""))
			}
		}
	}
	return found
}

// pathByFile reads a route's path, and any method that is a part of the file's name, by the framework's convention.
func (u *Unit) pathByFile(spec *routeSpec) (route, method string, ok bool) {
	if spec.file == nil {
		return "", "", u.evidenceOf(spec.framework) != noEvidence
	}
	if !slices.ContainsFunc(spec.Exports, func(name string) bool { return u.File.Exported(name) != nil }) || u.evidenceOf(spec.framework) == noEvidence {
		return "", "", false
	}
	convention, err := spec.file()
	if err != nil {
		return "", "", false
	}
	groups := convention.Groups(strings.TrimPrefix(u.File.Path, u.packageFolder()+"/"))
	if groups == nil {
		return "", "", false
	}
	if len(groups) > 2 {
		method = strings.ToUpper(groups[2])
	}
	if spec.Separator != "" {
		groups[1] = strings.ReplaceAll(groups[1], spec.Separator, "/")
	}
	for segment := range strings.SplitSeq(groups[1], "/") {
		switch name := strings.Trim(segment, "[]$.+_"); {
		case segment == "" || segment == "index" || segment[0] == '(' || spec.Separator != "" && segment[0] == '_':
		case strings.Contains(segment, "[...") || segment == "$":
			route += "/*" + name
		case segment[0] == '[' || segment[0] == '$':
			route += "/:" + name
		case spec.Separator == "":
			route += "/" + segment
		default:
			route += "/" + name
		}
	}
	return cmp.Or(route, "/"), method, true
}

func (u *Unit) packageFolder() string {
	folder, _ := u.Project.PackageFolder(u.File.Path)
	return folder
}

func (u *Unit) readDirective(spec *routeSpec) {
	for _, function := range u.Functions() {
		if hasDirective(function.Body(), spec.Directive) {
			u.add(u.newRoute(spec, siteOf(function), source.OwnName(function)), u.Ref(function, ""))
		}
	}
	if !hasDirective(u.File.Root(), spec.Directive) {
		return
	}
	for _, name := range u.File.ExportedNames() {
		export := u.File.Exported(name)
		if _, rank := u.Ref(export, "").handlerIn(); rank > 0 && (!tsgo.IsFunction(export) || u.handlers[export] == nil) {
			u.add(u.newRoute(spec, cmp.Or(export.Name(), export), name), u.Ref(export, ""))
		}
	}
}

func (u *Unit) readDecorated(spec *routeSpec) {
	if u.evidenceOf(spec.framework) == noEvidence {
		return
	}
	for _, method := range u.Functions() {
		if method.Kind != tsgo.KindMethodDeclaration || !tsgo.IsClass(method.Parent) {
			continue
		}
		for _, decorator := range method.Decorators() {
			if call, ok := CallAt(decorator.Expression()); ok && spec.Decorators.Has(call.Name) {
				for _, path := range u.decoratorPaths(call) {
					u.addDecorated(spec, method, call, path)
				}
			}
		}
	}
}

func (u *Unit) decoratorPaths(call Call) []string {
	if len(call.Arguments()) == 0 || tsgo.IsFunction(call.Arguments()[0]) {
		return []string{""}
	}
	first := call.Arguments()[0]
	if first.Kind == tsgo.KindObjectLiteralExpression {
		first = Property(first, "path")
	}
	return pathsOf(u.Ref(first, ""))
}

func (u *Unit) addDecorated(spec *routeSpec, method *tsgo.Node, verb Call, path string) {
	route := u.newRoute(spec, method.Name(), cmp.Or(path, source.NameOf(method)))
	prefix := ""
	for _, decorator := range slices.Concat(method.Parent.Decorators(), method.Decorators()) {
		switch call, isCall := CallAt(decorator.Expression()); {
		case isCall && spec.Decorators.Has(call.Name):
		case isCall && spec.Controller.Has(call.Name):
			prefix = u.decoratorPaths(call)[0]
		case isCall && spec.framework.Carriers.Has(call.Name):
			for _, argument := range call.Arguments() {
				route.addLayer(u.Ref(argument, ""))
			}
		default:
			route.layers = append(route.layers, u.Ref(decorator.Expression(), ""))
		}
	}
	if spec.Kind == "http" {
		route.Method, route.Path = u.methodNamed(verb.Name), joinPaths("/"+prefix, path)
	}
	u.add(route, u.Ref(method, ""))
}

func joinPaths(prefix, rest string) string {
	if prefix == "" {
		return rest
	}
	joined := strings.TrimRight(prefix, "/*") + "/" + strings.TrimLeft(rest, "/")
	return cmp.Or(strings.TrimSuffix(strings.Replace(joined, "//", "/", 1), "/"), "/")
}
