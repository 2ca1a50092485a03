package code

import (
	"cmp"
	"path"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Guard is a layer or a check that can refuse a route's caller.
type Guard struct {
	Name string
	At   Ref
	// Authorizes is set where it asks what the caller may do, and not only who it is.
	Authorizes bool
}

// Guards returns those among a placement's layers, then the handler's own. unread says that some layer could not be judged.
func (r *Route) Guards(at Placement) (guards []Guard, unread bool) {
	add := func(more []Guard) {
		for _, guard := range more {
			if i := slices.IndexFunc(guards, func(other Guard) bool { return other.Name == guard.Name }); i < 0 {
				guards = append(guards, guard)
			} else if guard.Authorizes && !guards[i].Authorizes {
				guards[i] = guard
			}
		}
	}
	add(r.LayerGuards(at))
	if add(r.ownChecks()); !slices.ContainsFunc(guards, func(guard Guard) bool { return guard.Authorizes }) {
		add(r.checksBelow(len(guards) > 0))
	}
	return guards, slices.ContainsFunc(at.Layers, func(layer Ref) bool { return layer != r.builder && layer.isLost() })
}

// LayerGuards returns each of a placement's layers that is a guard, also where two have one name.
func (r *Route) LayerGuards(at Placement) (guards []Guard) {
	known, open := r.Site.Known(), r.isDeclaredOpen(at.Layers)
	for _, layer := range at.Layers {
		name := LayerName(layer)
		switch isFunction := tsgo.IsFunction(layer.Node); {
		case isFunction && layer.Unit != r.Site.Unit && r.builder.Node != nil:
			name = cmp.Or(name, LayerName(r.builder)) // the builder's own, as `protectedProcedure` has
		case layer.Node == layer.File.Exported("default"):
			name = strings.TrimSuffix(path.Base(layer.File.Path), path.Ext(layer.File.Path))
		case isFunction:
			name = cmp.Or(name, "(inline)")
		}
		if authorizes, ok := r.judge(layer, name, at, 0); ok && (!open || known.Authorizers.Match(name)) {
			guards = append(guards, Guard{name, layer, authorizes})
		}
	}
	return guards
}

// IsOpen reports whether a route is open on purpose: a layer says so, or its name is that of a sign-in, a webhook or the like.
func (r *Route) IsOpen() bool {
	known, segments := r.Site.Known(), strings.Split(r.Placements()[0].Path, "/")
	name := strings.Join(segments[max(0, len(segments)-3):], "/")
	manages := slices.Contains([]string{"PUT", "PATCH", "DELETE"}, r.Method) || r.Kind != "http" && r.Site.verbOf(LastName(r.Path)) > Read
	return r.isDeclaredOpen(r.layers) || known.Public.Within(name) && (!manages || !known.Managed.Within(name))
}

func (r *Route) isDeclaredOpen(layers []Ref) bool {
	return slices.ContainsFunc(layers, func(layer Ref) bool {
		return layer != r.builder && (layer.Known().Open.Match(LayerName(layer)) || layer.Known().namesGuard(LayerName(layer)) && layer.isOptional())
	})
}

// isOptional holds for `auth({optional: true})`.
func (r Ref) isOptional() bool {
	return r.Node.Kind == tsgo.KindCallExpression && slices.ContainsFunc(r.Node.Arguments(), func(options *tsgo.Node) bool {
		value := Property(options, "optional")
		return value != nil && value.Kind == tsgo.KindTrueKeyword
	})
}

// isLost holds for a name from a file of the project that cannot be found.
func (r Ref) isLost() bool {
	if IsCall(r.Node) {
		r.Node = CalleeOf(r.Node)
	}
	module := r.Resolved(false)
	return module.IsModule && module.resolution().Kind == source.Unresolved
}

// judge goes by a declaration, then by the layer's code, and by its name where the code is silent.
func (r *Route) judge(layer Ref, name string, at Placement, depth int) (authorizes, ok bool) {
	known := layer.Known()
	if declared := layer.declaredGuard(name); declared != nil {
		return declared.Authorizes != nil || known.Authorizers.Match(name), true
	}
	root, _, _ := strings.Cut(name, ".")
	authorizes = known.Authorizers.Match(name) || known.Authorizers.Match(root)
	named := authorizes || known.Authenticators.Match(name) || known.Authenticators.Match(root)
	if MatchAny(name, &known.Open, &known.Limits, &known.Indifferent) || !named && (known.Schemas.Match(name) || layer == r.builder) {
		return false, false
	}
	if layer == r.builder {
		return authorizes, !r.hasHollowBuilder()
	}
	// `isAuthenticated(Permission.ADMIN)` asks more than `isAuthenticated()`.
	authorizes = authorizes || IsCall(layer.Node) && slices.ContainsFunc(ArgumentsOf(layer.Node), func(argument *tsgo.Node) bool {
		return !tsgo.IsFunction(argument) && layer.Ref(argument, "").namesPermission()
	})
	body := LayerCode(layer)
	switch {
	case body.Node == nil:
		return authorizes, named
	case !named && !tsgo.IsClass(body.Node) && !body.Denies() && body.delegate().Node != nil && depth < guardDepth:
		inner := body.delegate()
		return r.judge(inner, LayerName(inner), at, depth+1)
	case body.Denies():
		return authorizes || (!named || tsgo.IsClass(body.Node)) && body.namesPermission(), body.deniesAt(r.Method, at.Path)
	}
	return authorizes || tsgo.IsClass(body.Node) && body.namesPermission(), named && !body.isHollow()
}

// delegate returns the call in a wrapper that only hands its argument to another, as `config => withAuth({...config})` does.
func (r Ref) delegate() Ref {
	if exits := ReturnsOf(r.Node); len(exits) == 1 {
		if call := Bare(Returned(exits[0])); call != nil && call.Kind == tsgo.KindCallExpression && slices.ContainsFunc(call.Arguments(), func(argument *tsgo.Node) bool {
			return Has(argument, func(node *tsgo.Node) bool { return IsVariable(node) && r.isFirstParameter(node) })
		}) {
			return r.Ref(call, "")
		}
	}
	return Ref{}
}

// hasHollowBuilder holds where a procedure's builder is the library's own, with nothing added to it but a name.
func (r *Route) hasHollowBuilder() bool {
	links := 0
	origin := r.Framework.originOf(r.builder, false, func(link *Match) { links += len(link.captures("LAYERS")) })
	return links == 0 && r.Framework.isRouter(origin)
}

func (m *Model) declaredGuard(name string) *guardSpec {
	for _, guard := range m.frameworks().guards {
		if guard.Name == name || guard.Name == LastName(name) {
			return guard
		}
	}
	return nil
}

// isHollow holds for a function that tests nothing, and calls nothing that may.
func (r Ref) isHollow() bool {
	known := r.Known()
	return !tsgo.IsClass(r.Node) && !Has(r.Node, func(node *tsgo.Node) bool {
		call, isCall := CallAt(node)
		if !isCall || known.Inert.Match(call.Name) {
			return decidesChildren(node) && !node.CanHaveStatements() || node.Kind == tsgo.KindThrowStatement
		}
		callee := r.Ref(call.Callee(), "").Resolved(true)
		return known.namesGuard(call.Name) || r.IsIn(SetCheckers, node) || callee.Node != nil && callee.IsModule && r.Callee(node).Node == nil
	})
}

// namesPermission reports whether some code asks what the caller may do. The name of a method such as canActivate does not.
func (r Ref) namesPermission() bool {
	return Has(r.Node, func(node *tsgo.Node) bool {
		return node.Kind == tsgo.KindIdentifier && r.Known().Authorizers.Match(node.Text()) && !r.Known().Layers.Match(node.Text()) &&
			node.Parent.Kind != tsgo.KindMethodDeclaration && node.Parent.Kind != tsgo.KindExpressionWithTypeArguments
	})
}

// Authorizes reports whether a declared guard of the route vouches for the id of this name.
func (r *Route) Authorizes(key string) bool {
	return slices.ContainsFunc(r.declaredGuards(), func(guard *guardSpec) bool { return slices.Contains(guard.Authorizes, key) })
}

func (r *Route) declaredGuards() (declared []*guardSpec) {
	if len(r.Site.frameworks().guards) == 0 {
		return nil
	}
	guards, _ := r.Guards(r.Placements()[0])
	for _, guard := range guards {
		if spec := r.Site.declaredGuard(guard.Name); spec != nil {
			declared = append(declared, spec)
		}
	}
	return declared
}

// Declarations lists those of the repository that the route bears out.
func (r *Route) Declarations() []Declaration {
	places := []place{r.spec.place}
	for _, guard := range r.declaredGuards() {
		places = append(places, guard.place)
	}
	return declarationsAt(places)
}
