package logic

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

// Origin traces a name or a chain of members to the handler's request, through destructuring and parsing.
func (h *Handler) Origin(file *source.File, node *tsgo.Node) Origin {
	known, path := Known(), h.path(file, node, 0)
	if len(path) == 0 {
		return Origin{}
	}
	for i, name := range path {
		switch {
		case known.Stores.Match(name): // ctx.db.user is a table
			return Origin{}
		case known.Inputs.Match(name):
			return Origin{Client, name, strings.Join(path[max(i+1, len(path)-1):], "")}
		case known.Callers.Match(name):
			return Origin{Party: Server}
		}
	}
	if known.Requests.Match(path[len(path)-1]) {
		return Origin{Party: Both}
	}
	return Origin{}
}

// path returns the members that lead from the request to a value, or nil.
func (h *Handler) path(file *source.File, node *tsgo.Node, depth int) []string {
	const maxDepth = 24
	if node = Bare(node); node == nil || depth > maxDepth {
		return nil
	}
	switch node.Kind {
	case tsgo.KindIdentifier:
		return h.variablePath(file, file.Declaration(node), depth+1)
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		return h.callPath(file, node, depth+1)
	case tsgo.KindBinaryExpression:
		if IsFallback(node.Operator()) {
			return h.path(file, node.Left(), depth+1)
		}
	case tsgo.KindPrefixUnaryExpression:
		if node.Operator() == tsgo.KindPlusToken {
			return h.path(file, node.Operand(), depth+1)
		}
	default:
		if object, name, ok := source.Member(node); ok {
			return extend(h.path(file, object, depth+1), name)
		}
	}
	return nil
}

// IsFallback reports whether an operator is `??` or `||`.
func IsFallback(operator tsgo.Kind) bool {
	return operator == tsgo.KindQuestionQuestionToken || operator == tsgo.KindBarBarToken
}

func extend(path []string, names ...string) []string {
	if path == nil {
		return nil
	}
	return slices.Concat(path, names)
}

func (h *Handler) variablePath(file *source.File, declaration *tsgo.Node, depth int) []string {
	if declaration == nil {
		return nil
	}
	whole, keys := Destructured(declaration)
	if whole.Kind == tsgo.KindParameter && whole.Parent == h.Function {
		return extend(h.parameterPath(whole), keys...)
	}
	if values := Values(file, declaration); len(values) == 1 {
		return extend(h.path(file, values[0], depth), keys...)
	}
	return nil
}

func (h *Handler) parameterPath(parameter *tsgo.Node) []string {
	name := source.NameOf(parameter)
	if decorators := parameter.Decorators(); len(decorators) > 0 {
		call, _ := CallAt(decorators[0].Expression())
		if call.Node != nil && len(call.Arguments()) > 0 {
			if key, ok := source.StringValue(call.Arguments()[0]); ok {
				return []string{call.Name, key}
			}
		}
		return []string{call.Name}
	}
	switch {
	case h.Style == Action && h.Layers == nil && name == "":
		return []string{"input"}
	case h.Style == Action && h.Layers == nil:
		return []string{"input", name}
	case Known().Responses.Match(name):
		return []string{"response"}
	case Known().Callers.Match(name) || Known().Inputs.Match(name):
		return []string{name}
	}
	return []string{"request"}
}

func (h *Handler) callPath(file *source.File, node *tsgo.Node, depth int) []string {
	known := Known()
	call, _ := CallAt(node)
	arguments := call.Arguments()
	switch {
	case known.Sessions.Match(call.Name):
		return []string{"session"}
	case known.Parsers.Match(call.Name) && len(arguments) > 0:
		path := h.path(file, arguments[0], depth)
		if known.Inputs.Match(call.Name) { // readBody(event)
			path = extend(path, call.Name)
			if key, ok := source.StringValue(arguments[len(arguments)-1]); ok {
				path = extend(path, key)
			}
		}
		return path
	}
	object, method, ok := source.Member(node.Expression())
	if !ok {
		return nil
	}
	path := h.path(file, object, depth)
	if known.Inputs.Match(method) { // req.json(), c.req.param("id")
		path = extend(path, method)
	} else if !slices.Contains([]string{"get", "toString", "trim", "entries", "clone"}, method) {
		return nil
	}
	if len(arguments) == 1 {
		if key, ok := source.StringValue(arguments[0]); ok {
			return extend(path, key)
		}
	}
	return path
}

// IsReference reports whether node is a variable or a whole chain of members and calls, and so has an Origin worth asking for.
func IsReference(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression, tsgo.KindCallExpression:
	default:
		if !IsVariable(node) {
			return false
		}
	}
	object, _, ok := source.Member(source.Parent(node))
	if !ok || object != node {
		return true
	}
	call := source.Parent(source.Parent(node))
	return call.Kind == tsgo.KindCallExpression && source.Unwrap(call.Expression()) == source.Parent(node) // `ids.map(…)` reads ids
}

// Authenticated reports whether the handler runs for a known user: a layer says so, or it asks who the user is.
func (h *Handler) Authenticated(file *source.File) bool {
	if h.Layer(&Known().Authenticators) != nil || h.Layer(&Known().Authorizers) != nil {
		return true
	}
	return h.Function != nil && Has(h.Function.Body(), func(node *tsgo.Node) bool {
		return IsReference(node) && h.Origin(file, node).Party == Server
	})
}
