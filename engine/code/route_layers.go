package code

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// LayersBefore returns what runs before node, which is or lies in a route's registration, its handler, or a call that
// mounts something. With everywhere there is a list for each placement, and else one that takes no search of the project.
func (u *Unit) LayersBefore(node *tsgo.Node, everywhere bool) (lists [][]Ref) {
	for inner := node; node != nil; inner, node = node, node.Parent {
		route := u.routeAt(node)
		switch {
		case route == nil:
			continue
		case inner.Kind == tsgo.KindDecorator, node.Kind == tsgo.KindCallExpression && inner == node.Expression():
			return nil // it runs when the route is declared
		case !everywhere:
			return [][]Ref{route.OwnLayers()}
		}
		for _, placement := range route.Placements() {
			lists = append(lists, placement.Layers)
		}
		break
	}
	return lists
}

// routeAt returns the route that node registers or handles. A mount counts as a route to the last thing that it mounts.
func (u *Unit) routeAt(node *tsgo.Node) *Route {
	if u.byNode == nil {
		u.byNode = map[*tsgo.Node]*Route{}
		for _, f := range u.frameworks().all {
			for _, m := range u.mountsOf(f) {
				route := &Route{Framework: f, Kind: f.Kind, Site: m.call, registration: m.call, Path: m.prefixes[0], router: m.router}
				for _, layer := range m.layers[:max(0, len(m.layers)-1)] {
					route.addLayer(layer)
				}
				if u.byNode[m.call.Node] == nil {
					u.byNode[m.call.Node] = route
				}
			}
		}
		for _, route := range slices.Backward(u.Routes()) {
			u.byNode[route.handler.Node], u.byNode[route.registration.Node] = route, route
		}
	}
	return u.byNode[node]
}

// Mounted returns what the file puts on the routers that nothing else mounts, and so on a whole application.
func (u *Unit) Mounted() (layers []Ref) {
	for _, f := range u.frameworks().all {
		for _, m := range u.mountsOf(f) {
			if origin := f.originOf(m.router, false, nil); origin.Node != nil {
				if parents, _ := f.parentsOf(origin); parents != nil || !f.isRouter(origin) && !origin.IsGlobal() {
					continue
				}
			}
			layers = slices.Concat(layers, m.layers, m.children)
		}
	}
	return layers
}

// Wrappers returns the layers that are written around node, where that is a part of a decorated method or class,
// or an argument of `withAuth(…)` or of `builder.use(limit).query(…)`. It asks for no evidence of a framework.
func (u *Unit) Wrappers(node *tsgo.Node) []Ref {
	holder := &Route{}
	switch parent := node.Parent; {
	case node.Kind != tsgo.KindDecorator && (parent.Kind == tsgo.KindMethodDeclaration || tsgo.IsClass(parent)):
		for _, decorator := range parent.Decorators() {
			call, isCall := CallAt(decorator.Expression())
			if !isCall || !slices.ContainsFunc(u.frameworks().all, func(f *Framework) bool { return f.Carriers.Has(call.Name) }) {
				holder.layers = append(holder.layers, u.Ref(decorator.Expression(), ""))
				continue
			}
			for _, argument := range call.Arguments() {
				holder.addLayer(u.Ref(argument, ""))
			}
		}
	case parent.Kind == tsgo.KindCallExpression && node != parent.Expression():
		holder.addLayer(u.Ref(parent.Expression(), ""))
		for link, _, ok := source.Member(parent.Expression()); ok; link, _, ok = source.Member(link) {
			if holder.addLayer(u.Ref(link, "")); link.Kind == tsgo.KindCallExpression {
				for _, argument := range link.Arguments() {
					holder.addLayer(u.Ref(argument, ""))
				}
				link = link.Expression()
			}
		}
	}
	return holder.layers
}

// Passings returns, for each way in which the middleware r lets a request go on, what then holds. One that calls no `next` does so by coming out as how.
func (r Ref) Passings(how Outcome) (ways [][]Fact) {
	for _, call := range r.Calls(r.Node) {
		if r.HandsOn(call.Node) {
			ways = append(ways, r.Before(call.Node).Since(nil))
		}
	}
	switch exits := ReturnsOf(r.Node); {
	case ways != nil:
		return ways
	case len(exits) == 1 && Returned(exits[0]) != nil && tsgo.IsFunction(Bare(Returned(exits[0]))): // a factory
		return r.Ref(Bare(Returned(exits[0])), "").Passings(how)
	case len(exits) > 0 && !slices.ContainsFunc(exits, func(exit *tsgo.Node) bool { return !r.Refuses(exit) }): // a hook, which refuses by answering
		return [][]Fact{r.After(r.Node.Body())}
	}
	return r.Endings(how)
}

// HandsOn holds for the middleware r's call of `next`, and for a wrapper's call of its handler. `next(error)` is a refusal.
func (r Ref) HandsOn(node *tsgo.Node) bool {
	call, ok := CallAt(node)
	if !ok {
		return false
	}
	callee := r.Ref(call.Callee(), "").Resolved(true)
	if callee.Node == nil || callee.Node.Kind != tsgo.KindParameter || !r.Node.Holds(callee.Node) {
		return false
	}
	if arguments := call.Arguments(); r.Known().Continuations.Match(call.Name) {
		return len(arguments) == 0 || isContainer(arguments[0]) || IsNullish(arguments[0])
	}
	return callee.Fields == "" || r.Known().Handlers.Match(call.Name)
}
