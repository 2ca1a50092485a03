package code

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Party says who chose a value.
type Party uint8

// The parties of an Origin.
const (
	// Nobody is a constant, a computed value or anything else.
	Nobody Party = iota
	// Client is a part of the request that its sender fills in.
	Client
	// Server is what the server knows of the sender: the session, user or tenant.
	Server
	// Both is the request or context as a whole.
	Both
)

// Origin is where in a request a value comes from.
type Origin struct {
	Party Party
	// Part is "params", "body" or the like, and Key the name of the field in it.
	Part, Key string
}

// Origin traces an expression in the route's handler to the request, through destructuring and parsing.
func (r *Route) Origin(node *tsgo.Node) Origin {
	return Remember(r.Site.Model, &r.origins, node, func() Origin { return r.findOrigin(node) })
}

func (r *Route) findOrigin(node *tsgo.Node) Origin {
	handler := r.Handler()
	known, path := handler.Known(), r.pathTo(handler.Ref(node, ""), 0)
	if len(path) == 0 {
		return Origin{}
	}
	for i, name := range path {
		switch {
		case known.Stores.Match(name): // ctx.db.user is a table
			return Origin{}
		case known.Inputs.Match(name), i == 1 && r.spec != nil && slices.Contains(r.spec.Input, name):
			return Origin{Client, name, strings.Join(path[max(i+1, len(path)-1):], "")}
		case known.Callers.Match(name) && !slices.ContainsFunc(path[i+1:], known.Stores.Match):
			return Origin{Party: Server}
		}
	}
	if known.Requests.Match(path[len(path)-1]) {
		return Origin{Party: Both}
	}
	if r.builder.Node != nil && len(path) == 3 && known.Requests.Match(path[1]) && IsID(path[2]) {
		return Origin{Party: Server} // a procedure's context is what its middleware has found out
	}
	return Origin{}
}

// pathTo returns the members that lead from the request to a value, or nil.
func (r *Route) pathTo(value Ref, depth int) (path []string) {
	const maxDepth = 12
	for alias := range value.Aliases(true) {
		switch node := alias.Node; {
		case depth > maxDepth || alias.IsModule:
			return nil
		case node.Kind == tsgo.KindParameter && node.Parent == r.handler.Node:
			path = r.parameterPath(node)
		case r.Kind == "socket" && node.Kind == tsgo.KindParameter && node.Parent.Holds(r.handler.Node), r.Kind == "rpc" && node.Kind == tsgo.KindThisKeyword:
			path = []string{"request"} // the connection, and Meteor's invocation, know the caller
		case node.Kind == tsgo.KindThisKeyword && alias.Fields != "" && value.Known().Requests.Match(alias.Fields.Names()[0]):
			path = []string{"request"} // a controller that is made for each request holds it
		case node.Kind == tsgo.KindCallExpression || node.Kind == tsgo.KindNewExpression:
			path = r.callPath(alias, depth+1)
		case node.Kind == tsgo.KindVariableDeclaration && node.Parent.Parent.Kind == tsgo.KindForOfStatement:
			path = r.pathTo(alias.Ref(node.Parent.Parent.Expression(), ""), depth+1)
		case node.Kind == tsgo.KindParameter:
			path = r.pathTo(alias.ItemsOf(node), depth+1)
		case node.Kind == tsgo.KindPrefixUnaryExpression && node.Operator() == tsgo.KindPlusToken:
			path = r.pathTo(alias.Ref(node.Operand(), ""), depth+1)
		}
		if path != nil {
			return append(slices.Clip(path), alias.Fields.Names()...)
		}
	}
	return nil
}

func (r *Route) parameterPath(parameter *tsgo.Node) []string {
	known, name := r.handler.Known(), source.NameOf(parameter)
	if decorators := parameter.Decorators(); len(decorators) > 0 {
		call, _ := CallAt(decorators[0].Expression())
		if call.Node != nil && len(call.Arguments()) > 0 {
			if key, ok := source.StringValue(call.Arguments()[0]); ok {
				return []string{call.Name, key}
			}
		}
		if MatchAny(call.Name, &known.Inputs, &known.Callers, &known.Requests, &known.Responses) {
			return []string{call.Name}
		}
		return []string{"session"} // a team's own decorator gives what its guards have found out
	}
	switch _, isInput := r.InputBelow(parameter, ""); {
	case isInput && name == "":
		return []string{"input"}
	case isInput:
		return []string{"input", name}
	case known.Responses.Match(name):
		return []string{"response"}
	case known.Callers.Match(name) || known.Inputs.Match(name):
		return []string{name}
	}
	return []string{"request"}
}

func (r *Route) callPath(value Ref, depth int) []string {
	known := value.Known()
	call, _ := CallAt(value.Node)
	arguments, key := call.Arguments(), []string(nil)
	if len(arguments) > 0 {
		if text, ok := source.StringValue(arguments[len(arguments)-1]); ok {
			key = []string{text}
		}
	}
	extend := func(base *tsgo.Node, names ...string) []string {
		if path := r.pathTo(value.Ref(base, ""), depth); path != nil {
			return slices.Concat(path, names)
		}
		return nil
	}
	object, method, isMethod := source.Member(call.Callee())
	switch {
	case known.Sessions.Match(call.Name), len(arguments) == 0 && known.namesGuard(call.Name) && value.IsIn(SetCheckers, value.Node):
		return []string{"session"}
	case !isMethod && len(arguments) > 0 && known.Inputs.Match(call.Name): // readBody(event)
		return extend(arguments[0], append([]string{call.Name}, key...)...)
	case known.Parsers.Match(call.Name) && len(arguments) > 0:
		return extend(arguments[0])
	case isMethod && known.Inputs.Match(method): // req.json(), c.req.param("id")
		return extend(object, append([]string{method}, key...)...)
	case isMethod && slices.Contains([]string{"get", "toString", "trim", "entries", "clone", "getAll"}, method):
		return extend(object, key...)
	case isMethod && slices.Contains([]string{"map", "filter", "split"}, method):
		return extend(object)
	}
	return nil
}

// IsReference reports whether node is a variable or a whole chain of members and calls, and so has an Origin worth asking for.
func IsReference(node *tsgo.Node) bool {
	if !IsMember(node) && node.Kind != tsgo.KindCallExpression && !IsVariable(node) {
		return false
	}
	object, _, ok := source.Member(source.Parent(node))
	if !ok || object != node {
		return true
	}
	call := source.Parent(source.Parent(node))
	return call.Kind == tsgo.KindCallExpression && source.Unwrap(call.Expression()) == source.Parent(node) // `ids.map(…)` reads ids
}

// Authenticated reports whether the route runs for a known user: it asks who the user is, or has a guard.
func (r *Route) Authenticated() bool {
	handler := r.Handler()
	if handler.Node != nil && Has(handler.Node.Body(), func(node *tsgo.Node) bool { return IsReference(node) && r.Origin(node).Party == Server }) {
		return true
	}
	return len(r.LayerGuards(r.Placements()[0]))+len(r.ownChecks()) > 0
}

// LayerReaches is Reaches for the code of the route's layers.
func (r *Route) LayerReaches(depth int, accept func(Ref) bool) bool {
	return slices.ContainsFunc(r.Layers(), func(layer Ref) bool { return LayerCode(layer).Reaches(depth, accept) })
}

// AdminCheck returns a layer or a check of the handler that asks for an administrator, or the zero Ref.
func (r *Route) AdminCheck() Ref {
	layers := r.Layers()
	if r.Framework != nil && !r.IsRouted() { // a hook for all routes tests for an administrator on some paths only
		layers = r.OwnLayers()
	}
	candidates := layers
	if r.builder.Node != nil {
		candidates = append(slices.Clip(candidates), r.router) // `withRole("admin").input(…)`
	}
	for _, guard := range r.ownChecks() {
		candidates = append(slices.Clip(candidates), guard.At)
	}
	for _, at := range candidates {
		if !tsgo.IsFunction(at.Node) && Has(at.Node, func(node *tsgo.Node) bool { return NamesRole(&at.Known().Administrators, node) }) {
			return at
		}
	}
	isAdmin := Prover{Shows: func(u *Unit, fact Fact) bool {
		equal, compares := Equality(fact.Node)
		isTest := compares || IsMember(fact.Node) || IsCall(fact.Node)
		return fact.Kind == Tested && isTest && fact.Truth == (equal || !compares) && Has(fact.Node, func(node *tsgo.Node) bool { return NamesRole(&u.Known().Administrators, node) })
	}}
	if at := slices.IndexFunc(layers, isAdmin.byLayer); at >= 0 {
		return layers[at]
	}
	return Ref{}
}

// NamesRole holds for a name or a string that is one of the roles.
func NamesRole(roles *Names, node *tsgo.Node) bool {
	text, ok := source.StringValue(node)
	if node.Kind == tsgo.KindIdentifier {
		text, ok = node.Text(), true
	}
	return ok && roles.Match(text)
}
