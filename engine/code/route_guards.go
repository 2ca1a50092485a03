package code

import (
	"cmp"
	"path"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// guardDepth is how many calls below a layer or a check a refusal is looked for.
const guardDepth = 2

// Guard is a layer or a check that can refuse a route's caller.
type Guard struct {
	Name string
	At   Ref
	// Authorizes is set where it asks what the caller may do, and not only who it is.
	Authorizes bool
}

// Guards returns those among a placement's layers, then the handler's own. unread says that some layer could not be judged.
func (r *Route) Guards(at Placement) (guards []Guard, unread bool) {
	known, open := r.Site.Known(), r.isDeclaredOpen(at.Layers)
	add := func(guard Guard) {
		if !slices.ContainsFunc(guards, func(other Guard) bool { return other.Name == guard.Name }) {
			guards = append(guards, guard)
		}
	}
	for _, layer := range at.Layers {
		name := LayerName(layer)
		if tsgo.IsFunction(layer.Node) || name == "default" {
			name = cmp.Or(source.OwnName(layer.Node), "(inline)")
			if name == "default" {
				name = strings.TrimSuffix(path.Base(layer.File.Path), path.Ext(layer.File.Path))
			}
		}
		if layer != r.builder && layer.isLost() {
			unread = true
		}
		if authorizes, ok := r.judge(layer, name); ok && (!open || known.Authorizers.Match(name)) {
			if layer.Unit != r.Site.Unit && tsgo.IsFunction(layer.Node) && r.builder.Node != nil {
				name = LayerName(r.builder) // the builder's own, as `protectedProcedure` has
			}
			add(Guard{name, layer, authorizes})
		}
	}
	for _, guard := range r.ownChecks(len(guards) == 0) {
		add(guard)
	}
	return guards, unread
}

// IsOpen reports whether a route is open on purpose: a layer says so, or its name is that of a sign-in, a webhook or the like.
func (r *Route) IsOpen() bool {
	segments := strings.Split(r.Path, "/")
	return r.isDeclaredOpen(r.layers) || r.Site.Known().Public.Within(strings.Join(segments[max(0, len(segments)-3):], "/"))
}

func (r *Route) isDeclaredOpen(layers []Ref) bool {
	return slices.ContainsFunc(layers, func(layer Ref) bool { return layer != r.builder && layer.Known().Open.Match(LayerName(layer)) })
}

// isLost holds for a name from a file of the project that cannot be found.
func (r Ref) isLost() bool {
	if IsCall(r.Node) {
		r.Node = CalleeOf(r.Node)
	}
	module := r.Resolved(false)
	return module.IsModule && r.Project.Resolve(module.File.Path, module.Node.Text()).Kind == source.Unresolved
}

// judge goes by a declaration, then by the layer's code, and by its name where the code is silent.
func (r *Route) judge(layer Ref, name string) (authorizes, ok bool) {
	known := layer.Known()
	if declared := layer.declaredGuard(name); declared != nil {
		return declared.Authorizes != nil || known.Authorizers.Match(name), true
	}
	root, _, _ := strings.Cut(name, ".")
	authorizes = known.Authorizers.Match(name) || known.Authorizers.Match(root)
	named := authorizes || known.Authenticators.Match(name) || known.Authenticators.Match(root)
	if known.Open.Match(name) || known.Limits.Match(name) || !named && known.Schemas.Match(name) || layer == r.builder && !named {
		return false, false
	}
	body := LayerCode(layer)
	switch {
	case body.Node == nil:
		return authorizes, named
	case named:
		return authorizes, !body.isHollow()
	}
	return body.namesPermission(), body.Denies()
}

func (m *Model) declaredGuard(name string) *guardSpec {
	for _, guard := range m.frameworks().guards {
		if guard.Name == name || guard.Name == LastName(name) {
			return guard
		}
	}
	return nil
}

// isHollow holds for a function that tests nothing and calls nothing but its own parameters.
func (r Ref) isHollow() bool {
	return !tsgo.IsClass(r.Node) && !Has(r.Node, func(node *tsgo.Node) bool {
		call, isCall := CallAt(node)
		return decidesChildren(node) && !node.CanHaveStatements() || node.Kind == tsgo.KindThrowStatement ||
			isCall && !r.Known().Inert.Match(call.Name) && r.Ref(call.Callee(), "").Resolved(true).Node.Kind != tsgo.KindParameter
	})
}

func (r Ref) namesPermission() bool {
	return r.Known().Authorizers.In(r.Node)
}

type denialKey struct {
	node  *tsgo.Node
	depth int
}

// Denies reports whether a function, or what it calls, can turn a caller away for who it is.
func (r Ref) Denies() bool { return r.deniesWithin(guardDepth) }

func (r Ref) deniesWithin(depth int) bool {
	return Remember(r.Model, &r.denials, denialKey{r.Node, depth}, func() bool {
		return r.denies(r.Node) || slices.ContainsFunc(r.Calls(r.Node), func(call Call) bool {
			known := r.Known()
			if depth == 0 || call.Node.Kind != tsgo.KindCallExpression || known.Inert.Match(call.Name) {
				return false
			}
			isNamed := MatchAny(call.Name, &known.Authenticators, &known.Authorizers, &known.Sessions)
			if !isNamed && !r.IsIn(SetCheckers, call.Node) && !r.isHandedRequest(call) {
				return false
			}
			callee := r.Ref(call.Callee(), "").Wrapped()
			return callee.Node != nil && callee.deniesWithin(depth-1) && !r.IsCaught(call.Node)
		})
	})
}

func (u *Unit) isHandedRequest(call Call) bool {
	return slices.ContainsFunc(call.Arguments(), func(argument *tsgo.Node) bool {
		return tsgo.IsFunction(argument) || MatchAny(source.DottedName(argument), &u.Known().Requests, &u.Known().Callers)
	})
}

// denies looks for the marks of a refusal for want of identity or rights: its status, or the name of its error.
func (u *Unit) denies(root *tsgo.Node) (found bool) {
	source.Walk(root, func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindNumericLiteral:
			found = found || (node.Text() == "401" || node.Text() == "403") && !isCompared(node)
		case tsgo.KindIdentifier, tsgo.KindStringLiteral:
			found = found || len(node.Text()) < 40 && u.Known().Denials.Match(node.Text()) && !isCompared(node) && (node.Kind == tsgo.KindStringLiteral || !isDeclared(node))
		default:
		}
		return !found && !tsgo.IsType(node) && node.Kind != tsgo.KindCatchClause || node.Kind == tsgo.KindCatchClause && !HasKind(node, tsgo.KindIfStatement)
	})
	return found
}

func isCompared(node *tsgo.Node) bool {
	parent := source.Parent(node)
	if parent.Kind == tsgo.KindPropertyAccessExpression {
		parent = source.Parent(parent)
	}
	_, compares := Equality(parent)
	return compares || parent.Operator() == tsgo.KindInstanceOfKeyword || parent.Kind == tsgo.KindCaseClause
}

func isDeclared(name *tsgo.Node) bool {
	return name.Parent.Name() == name && name.Parent.Kind != tsgo.KindPropertyAccessExpression
}

// ownChecks finds the guards in the handler, before its first write. With deep, it also reads the functions that do the work.
func (r *Route) ownChecks(deep bool) (guards []Guard) {
	handler := r.Handler()
	if handler.Node == nil {
		return nil
	}
	known, end := handler.Known(), handler.Node.End()
	for _, access := range handler.Accesses(handler.Node) {
		if access.Verb != Read && MethodBranch(access.Node) == nil {
			end = min(end, access.Node.End())
		}
	}
	source.Walk(handler.Node.Body(), func(node *tsgo.Node) bool {
		if node.Pos() >= end {
			return false
		}
		if node.Kind == tsgo.KindIfStatement {
			if name, authorizes := r.refusalAt(node); name != "" {
				guards = append(guards, Guard{name, handler.Ref(node.Condition(), ""), authorizes})
			}
		} else if call, ok := CallAt(node); ok && node.Kind == tsgo.KindCallExpression && r.checks(call) {
			guards = append(guards, Guard{strings.TrimPrefix(call.Name, "this."), handler.Ref(node, ""), known.Authorizers.Match(call.Name)})
		}
		return true
	})
	for _, call := range handler.Calls(handler.Node) {
		if deep && len(guards) == 0 && call.Node.Kind == tsgo.KindCallExpression && !known.Inert.Match(call.Name) {
			if callee := handler.Ref(call.Callee(), "").Wrapped(); callee.Node != nil && callee.Denies() {
				guards = append(guards, Guard{strings.TrimPrefix(call.Name, "this."), handler.Ref(call.Node, ""), callee.namesPermission()})
			}
		}
	}
	return guards
}

// checks reports whether a call in the handler is a guard by itself.
func (r *Route) checks(call Call) bool {
	u, known := r.handler.Unit, r.handler.Known()
	if u.declaredGuard(call.Name) != nil {
		return u.Enforced(call)
	}
	if access, ok := u.AccessOf(call); ok && access.Verb != Read || known.Inert.Match(call.Name) || known.Limits.Match(call.Name) || known.Parsers.Match(call.Name) && !known.Sessions.Match(call.Name) && !known.Authorizers.Match(call.Name) {
		return false // updateRole is no guard
	}
	named, checker := MatchAny(call.Name, &known.Authenticators, &known.Authorizers, &known.Sessions), u.IsIn(SetCheckers, call.Node)
	if !named && !checker {
		return false
	}
	if callee := u.Ref(call.Callee(), "").Wrapped(); callee.Node != nil && callee.Denies() {
		return u.Enforced(call)
	}
	// One that only looks the caller up is a guard where its answer is tested, which refusalAt sees.
	return named && (checker || !known.Reads.Match(call.Name) && !known.Sessions.Match(call.Name)) && u.Enforced(call)
}

// refusalAt names an `if` that turns the request down for the sake of who sent it.
func (r *Route) refusalAt(statement *tsgo.Node) (name string, authorizes bool) {
	u, known := r.handler.Unit, r.handler.Known()
	denied := false
	for _, branch := range []*tsgo.Node{statement.Then(), statement.Else()} {
		if branch != nil && branch.Kind != tsgo.KindIfStatement && !HasKind(branch, tsgo.KindIfStatement) && (u.Leaves(branch) || statement.Else() != nil) {
			denied = denied || u.denies(branch)
		}
	}
	if !denied && !u.Leaves(statement.Then()) {
		return "", false
	}
	first, caller, guard := "", "", ""
	u.Feeding(statement.Condition(), func(node *tsgo.Node) bool {
		call, isCall := CallAt(node)
		switch {
		case isCall && MatchAny(call.Name, &known.Authenticators, &known.Authorizers, &known.Sessions):
			guard = cmp.Or(guard, call.Name)
		case !IsReference(node):
			return true
		case statement.Condition().Holds(node) && r.Origin(node).Party == Server:
			caller = cmp.Or(caller, source.DottedName(node))
		}
		first = cmp.Or(first, source.DottedName(node))
		return !isCall || statement.Condition().Holds(node)
	})
	if call := Find(statement.Condition(), r.isGuardCall); call != nil && !u.Heeded(call, true) {
		return "", false // it refuses those who pass
	}
	if guard == "" && !denied && (caller == "" || !u.Refuses(statement.Then())) {
		return "", false
	}
	compares := Has(statement.Condition(), func(node *tsgo.Node) bool {
		_, right, _, ok := Comparison(node)
		return ok && !IsNullish(right)
	})
	return strings.TrimPrefix(cmp.Or(guard, caller, first), "this."), compares && caller != "" || known.Authorizers.In(statement.Condition())
}

// MethodBranch returns the part of a handler for one HTTP method that holds node, or nil for code that all methods run.
func MethodBranch(node *tsgo.Node) *tsgo.Node {
	isMethod := func(part *tsgo.Node) bool { return part.Kind == tsgo.KindIdentifier && Words(part.Text()) == "method " }
	for ; node.Parent != nil; node = node.Parent {
		switch parent := node.Parent; {
		case parent.Kind == tsgo.KindIfStatement && node == parent.Then() && Has(parent.Expression(), isMethod),
			parent.Kind == tsgo.KindCaseBlock && Has(parent.Parent.Expression(), isMethod):
			return node
		}
	}
	return nil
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

func (r *Route) isGuardCall(node *tsgo.Node) bool {
	call, ok := CallAt(node)
	return ok && r.handler.Known().Authorizers.Match(call.Name) && r.handler.Known().Predicates.Match(call.Name)
}
