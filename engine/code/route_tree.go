package code

import (
	"cmp"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// The limits of the routing tree. Past them a route's path and guards are not known.
const (
	maxMountDepth = 12
	maxPlacements = 8
)

// Placement is one place of a route in the application's tree of routers.
type Placement struct {
	// Path has the prefixes under which the routers are mounted.
	Path string
	// Layers run before the handler, the outermost first: middleware, hooks, decorators, builders and wrappers.
	Layers []Ref
	// Adrift says that a router on the way is mounted out of sight, so that more may come before.
	Adrift bool
}

// originOf follows a router or a builder to where it is made, through variables,
// factories and chained calls. visit, if not nil, gets each link on the way, the nearest first.
func (f *Framework) originOf(router Ref, local bool, visit func(*Match)) Ref {
	const maxLinks = 2000
	for range maxLinks {
		if router = router.Resolved(local); router.Node == nil || router.IsModule || !IsCall(router.Node) {
			break
		}
		if router.Fields != "" { // `getServer().app`
			made := Ref{}
			if !local && router.Node.Kind == tsgo.KindCallExpression {
				made = router.Made()
			}
			if made.Node == nil {
				break
			}
			router = made.With(router.Fields)
			continue
		}
		receiver, name := MethodOf(router.Node)
		next := Ref{}
		if link, ok := router.findIn(&f.links); ok {
			if next = link.Capture("ROUTER"); visit != nil {
				visit(&link)
			}
		} else if receiver != nil && (f.mounts.Lookup(name) != nil || router.frameworks().patterns.Lookup(name) != nil) {
			next = router.Ref(receiver, "")
		} else if router.Node.Kind == tsgo.KindCallExpression && (!local || !router.Ref(CalleeOf(router.Node), "").Resolved(true).IsModule) {
			next = router.Made()
		}
		if next.Node == nil {
			break
		}
		router = next
	}
	return router
}

func (f *Framework) isRouter(origin Ref) bool {
	return origin.Node != nil && origin.DirectlyIn(&f.routers) != Outside
}

// readChain takes in what the links of a route's router or builder add.
func (r *Route) readChain() {
	if r.router.Node == nil {
		return
	}
	own := r.layers
	r.layers = nil
	var links []Match
	r.Framework.originOf(r.router, r.Kind == "http", func(link *Match) { links = append(links, *link) })
	for _, link := range slices.Backward(links) {
		r.Schemas = append(r.Schemas, link.captures("SCHEMA")...)
		for _, layer := range link.captures("LAYERS") {
			r.addLayer(layer)
		}
	}
	for _, link := range links {
		if method := link.Capture("METHOD"); method.Node != nil {
			r.Method = strings.ToUpper(method.Fold())
		}
		if path := link.Capture("PATH"); path.Node != nil && r.Kind == "http" {
			r.Path = joinPaths(pathsOf(path)[0], r.Path)
		}
	}
	if r.Kind != "http" {
		// A builder is known by its name, as `protectedProcedure` is.
		builder := Bare(r.router.Node)
		for builder.Kind == tsgo.KindCallExpression && IsMember(builder.Expression()) {
			builder = Bare(builder.Expression().Expression())
		}
		r.builder = r.router.Ref(builder, "")
	}
	r.layers = append(r.layers, own...)
}

// Layers returns those of the route's first placement.
func (r *Route) Layers() []Ref { return r.Placements()[0].Layers }

// OwnLayers returns those that can be told without a search of the project.
func (r *Route) OwnLayers() []Ref {
	if !r.IsRouted() {
		return r.withBuilder()
	}
	return append(r.Framework.usedBefore(r.Framework.originOf(r.router, true, nil), true, r.registration, r.Path), r.layers...)
}

func (r *Route) withBuilder() []Ref {
	if r.builder.Node == nil {
		return r.layers
	}
	return append([]Ref{r.builder}, r.layers...)
}

// Placements returns each place where the route is served. There is at least one.
func (r *Route) Placements() []Placement {
	if r.placements != nil {
		return r.placements
	}
	r.Handler() // its wrappers are layers
	own := Placement{Path: r.Path, Layers: r.withBuilder()}
	r.placements = []Placement{own}
	switch {
	case r.Framework == nil:
		if registered := r.registered(); registered != nil {
			r.placements = registered.Placements()
		}
	case r.IsRouted():
		r.placements = r.Framework.place(r.Framework.originOf(r.router, false, nil), r.registration, own, 0)
	case r.Kind != "action":
		r.placements[0] = r.withGlobals(own)
	}
	return r.placements
}

// registered looks in the project for the route whose handler a loose function is.
func (r *Route) registered() *Route {
	mentions, _ := r.handler.Mentions()
	for _, mention := range mentions {
		for _, route := range mention.Routes() {
			if route.registration.Node.Holds(mention.Node) && route.Handler().Node == r.handler.Node {
				return route
			}
		}
	}
	return nil
}

// place climbs from a router to the roots of its tree. at is the call that put what lies below on the router.
func (f *Framework) place(origin, at Ref, below Placement, depth int) (placements []Placement) {
	if origin.Node == nil || depth > maxMountDepth {
		below.Adrift = true
		return []Placement{below}
	}
	below.Layers = slices.Concat(f.usedBefore(origin, false, at, below.Path), below.Layers)
	parents, adrift := f.parentsOf(origin)
	for _, parent := range parents {
		for _, prefix := range parent.prefixes {
			if len(placements) < maxPlacements {
				above := Placement{Path: joinPaths(prefix, below.Path), Layers: slices.Concat(parent.layers, below.Layers)}
				placements = append(placements, f.place(parent.origin, parent.call, above, depth+1)...)
			}
		}
	}
	if below.Adrift = adrift; placements == nil {
		return []Placement{below}
	}
	return placements
}

// usedBefore returns the middleware that a router was given, for a path, before the call at.
func (f *Framework) usedBefore(origin Ref, local bool, at Ref, path string) []Ref {
	covers := func(m *mountSketch) bool {
		return slices.ContainsFunc(m.prefixes, func(prefix string) bool { return mayCover(prefix, path) })
	}
	mounts := at.mountsWhere(f, covers)
	if origin.Unit != at.Unit && origin.Node != nil {
		mounts = slices.Concat(origin.mountsWhere(f, covers), mounts)
	}
	used := &Route{Framework: f, Kind: f.Kind, Site: at}
	for _, m := range mounts {
		if m.call.Unit == at.Unit && m.call.Node.End() >= at.Node.End() {
			break
		}
		if len(m.layers) == 0 || !slices.ContainsFunc(m.prefixes, func(prefix string) bool { return mayCover(prefix, path) && m.reachesBelow(prefix, path) }) {
			continue
		}
		if other := f.originOf(m.router, local, nil); other != origin {
			continue
		}
		// What stands before a child router in one call is for that router's sake, and is listed with it.
		if len(m.layers) == 1 || !f.mayBeRouter(m.layers[len(m.layers)-1]) {
			for _, layer := range m.layers {
				if !f.mayBeRouter(layer) {
					used.addLayer(layer)
				}
			}
		}
	}
	return used.layers
}

// reachesBelow is false where a route that serves as middleware, as `all` does, is for a shorter path than another.
func (m *mount) reachesBelow(prefix, path string) bool {
	_, name := MethodOf(m.call.Node)
	return !m.call.Known().Methods.Match(name) || strings.Contains(prefix, "*") || strings.Count(prefix, "/") == strings.Count(path, "/")
}

func (f *Framework) mayBeRouter(layer Ref) bool {
	return layer.Known().Routers.Match(LayerName(layer)) || f.isRouter(f.originOf(layer, false, nil))
}

// mayCover reports whether middleware that is mounted at one path runs for another.
func mayCover(mount, path string) bool {
	for segment := range strings.SplitSeq(mount, "/") {
		if segment == "" {
			continue
		}
		var own string
		own, path, _ = strings.Cut(strings.TrimLeft(path, "/"), "/")
		switch {
		case strings.ContainsAny(segment, "*?+({"):
			return true
		case own == "", segment[0] != ':' && !strings.EqualFold(segment, own):
			return false
		}
	}
	return true
}

// parentsOf returns, for each place where a router is mounted or handed over, a mount with only the layers that come before it.
func (f *Framework) parentsOf(origin Ref) (parents []*mount, adrift bool) {
	found := Remember(origin.Model, &origin.parents, origin, func() (found ancestry) {
		filler := Ref{} // the function that is handed the router
		if origin.Node.Kind == tsgo.KindParameter {
			filler = origin.Ref(origin.Node.Parent, "")
			calls, _ := filler.Callers()
			for _, call := range calls {
				if arguments := ArgumentsFor(call.Node, origin.Node); len(arguments) > 0 {
					given := f.originOf(call.Ref(arguments[0], origin.Fields), false, nil)
					found.parents = append(found.parents, &mount{call: call, prefixes: []string{""}, origin: given})
				}
			}
		}
		users, all := origin.users(origin.File.Path)
		for _, name := range append([]string{origin.File.Path}, users...) {
			if text, _ := origin.Project.Text(name); !f.mayMount(text) {
				continue
			}
			if u := origin.At(name); u != nil {
				found.parents = append(found.parents, f.mountsIn(u, origin, filler, users)...)
			}
		}
		if filler.Node != nil && found.parents == nil && origin.Node.Initializer() != nil { // `init(app = new Koa())`
			found.parents = []*mount{{call: origin, prefixes: []string{""}, origin: f.originOf(origin.Ref(origin.Node.Initializer(), ""), false, nil)}}
		}
		found.adrift = !all || found.parents == nil && (!f.isRouter(origin) || origin.Node.Kind == tsgo.KindParameter || origin.DirectlyIn(&f.routers) == weaklyInside)
		return found
	})
	return found.parents, found.adrift
}

type ancestry struct {
	parents []*mount
	adrift  bool
}

func (f *Framework) mayMount(text string) bool {
	for name := range f.mounts.named {
		if strings.Contains(text, "."+name+"(") {
			return true
		}
	}
	return false
}

func (f *Framework) mountsIn(u *Unit, origin, filler Ref, through []string) (found []*mount) {
	isOnTheWay := func(path string) bool {
		_, isUser := slices.BinarySearch(through, path)
		return isUser || path == origin.File.Path
	}
	isChild := func(value Ref) bool {
		if near := f.moduleOf(value); near.IsModule && near != origin && !isOnTheWay(near.resolution().Path) {
			return false // read no sibling's file
		}
		return f.originOf(value, false, nil) == origin || filler.Node != nil && value.Wrapped().Node == filler.Node
	}
	mayHold := func(m *mountSketch) bool {
		return slices.ContainsFunc(m.modules, isOnTheWay) || slices.Contains(m.origins, origin.spot()) || filler.Node != nil && slices.Contains(m.origins, filler.spot())
	}
	for _, m := range u.mountsWhere(f, mayHold) {
		at := slices.IndexFunc(m.layers, isChild)
		if at < 0 && !slices.ContainsFunc(m.children, isChild) {
			continue
		}
		before, prefix := &Route{Framework: f, Kind: f.Kind, Site: m.call}, ""
		for i, layer := range m.layers {
			if (at < 0 || i < at) && !f.mayBeRouter(layer) {
				before.addLayer(layer)
			}
		}
		parent := &mount{call: m.call, layers: before.layers}
		parent.origin = f.originOf(m.router, false, func(link *Match) { prefix = joinPaths(pathsOf(link.Capture("PATH"))[0], prefix) })
		for _, own := range m.prefixes {
			parent.prefixes = append(parent.prefixes, joinPaths(prefix, own))
		}
		found = append(found, parent)
	}
	return found
}

// fullName returns a procedure's name with those of the routers that hold it, such as "user.update".
func (r *Route) fullName() string {
	const maxHolders = 24
	if r.builder.Node == nil {
		return r.Path
	}
	var names []string
	at := r.registration
	for range maxHolders {
		switch parent := source.Parent(at.Node); {
		case IsProperty(parent) || parent.Kind == tsgo.KindSpreadAssignment:
			if name := source.NameOf(parent); name != "" {
				names = append(names, name)
			}
			at.Node = parent.Parent
			continue
		case parent.Kind == tsgo.KindCallExpression:
			at.Node = parent
			continue
		case parent.Kind == tsgo.KindVariableDeclaration || parent.Kind == tsgo.KindExportAssignment:
			mentions, _ := at.Mentions()
			if i := slices.IndexFunc(mentions, isHeld); i >= 0 {
				at = mentions[i]
				continue
			}
		}
		break
	}
	slices.Reverse(names)
	return cmp.Or(strings.Join(names, "."), r.Path)
}

func isHeld(mention Ref) bool {
	parent := source.Parent(mention.Node)
	if !IsProperty(parent) && parent.Kind != tsgo.KindSpreadAssignment {
		return false
	}
	call, isOption := CallAt(source.Parent(parent.Parent)) // as in `serve({router})`
	return !isOption || mention.Known().Routers.Match(call.Name)
}
