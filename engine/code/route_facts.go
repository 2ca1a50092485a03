package code

import (
	"path"
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/source"
)

// Detail asks for the facts of a route that take a search of the project, or the reading of all that it calls.
type Detail struct {
	FullNames, Sinks bool
	// OnlyGuards leaves out what the handler does.
	OnlyGuards bool
}

// Facts describes the route once for each of its placements. Their ids are yet to be told apart within the file.
func (r *Route) Facts(detail Detail) (facts []contract.Route) {
	at := r.Site
	if handler := r.Handler(); handler.Node != nil && (!r.IsFileRoute() || handler.Unit != r.Site.Unit && !r.wrapped || r.Site.Node.Kind == tsgo.KindExportSpecifier) {
		if at = handler; handler.Node.Kind == tsgo.KindMethodDeclaration {
			at.Node = handler.Node.Name()
		}
	}
	for i, placement := range r.Placements() {
		route := contract.Route{
			ID: source.Hash(r.Site.File.Path, r.Method, r.Path, strconv.Itoa(i)), Framework: r.Framework.Name, Kind: r.Kind, Method: r.Method,
			Path: placement.Path, File: at.File.Path, Line: at.Line(), Router: r.Site.File.Path + "#" + r.Group(),
			Guards: []contract.Guard{}, Sinks: []string{},
		}
		if !detail.OnlyGuards {
			route.Open, route.Writes, route.Scoped, route.Limited, route.IDs = r.IsOpen(), r.writes(), r.isScoped(), r.isLimited(placement), r.ids()
		}
		if detail.FullNames && r.Kind != "http" {
			route.Path = r.fullName()
		}
		if detail.Sinks {
			route.Sinks = r.sinks()
		}
		guards, unread := r.Guards(placement)
		for _, guard := range guards {
			route.Guards = append(route.Guards, contract.Guard{
				Name: guard.Name, File: guard.At.File.Path, Line: guard.At.Line(), Authorizes: guard.Authorizes, InHandler: !slices.Contains(placement.Layers, guard.At),
			})
		}
		if placement.Adrift || strings.Contains(route.Path, UnknownText) {
			route.Unknown = append(route.Unknown, "path")
		}
		if placement.Adrift || unread {
			route.Unknown = append(route.Unknown, "guards")
		}
		if r.handler.Node == nil {
			route.Unknown = append(route.Unknown, "handler")
		}
		route.Path = strings.ReplaceAll(route.Path, UnknownText, "…")
		facts = append(facts, route)
	}
	return facts
}

// writes goes by what the handler does to a store, and else by the route's method, unless its name says that it reads.
func (r *Route) writes() bool {
	handler := r.Handler()
	if handler.Node != nil && slices.ContainsFunc(handler.Accesses(handler.Node), func(a Access) bool { return a.Verb != Read }) {
		return true
	}
	known, name := r.Site.Known(), path.Base(r.Path)
	return r.Mutates() && r.waits() && !MatchAny(name, &known.Reads, &known.Predicates) || r.Method == "" && r.Site.verbOf(name) > Read
}

// waits is false for a handler that calls nothing which could reach a store.
func (r *Route) waits() bool {
	handler := r.Handler()
	return handler.Node == nil || slices.ContainsFunc(handler.Calls(handler.Node), func(call Call) bool {
		return call.Node.Kind != tsgo.KindNewExpression && !MatchAny(call.Name, &handler.Known().Inert, &handler.Known().Predicates) && (IsAwaited(call.Node) || handler.MayBeOurs(call.Node) || User(call.Node).Kind == tsgo.KindExpressionStatement)
	})
}

// isScoped reports whether the handler tells what it calls who the caller is, or hands on a token that the caller brings.
func (r *Route) isScoped() bool {
	handler, known := r.Handler(), r.Site.Known()
	isCaller := func(node *tsgo.Node) bool {
		if !IsReference(node) {
			return false
		}
		origin := r.Origin(node)
		return origin.Party == Server || origin.Party == Client && known.Credentials.Match(origin.Key) || readsCredential(known, node)
	}
	return handler.Node != nil && slices.ContainsFunc(handler.Calls(handler.Node), func(call Call) bool {
		return !MatchAny(call.Name, &known.Inert, &known.Authorizers) &&
			slices.ContainsFunc(call.Arguments(), func(argument *tsgo.Node) bool { return !tsgo.IsFunction(argument) && handler.Fed(argument, isCaller) })
	})
}

// readsCredential holds for `headers.get("authorization")`, `req.cookies.token` and their kin.
func readsCredential(known *Vocabulary, node *tsgo.Node) bool {
	name := source.DottedName(node)
	if node.Kind == tsgo.KindCallExpression && len(node.Arguments()) == 1 {
		key, _ := source.StringValue(node.Arguments()[0])
		name += "." + key
	}
	words := Words(name)
	return (strings.Contains(words, "header ") || strings.Contains(words, "cookie ")) && known.Credentials.Match(name)
}

// isLimited reports whether a layer, or a call in the handler, limits the rate of requests.
func (r *Route) isLimited(at Placement) bool {
	handler, limits := r.Handler(), &r.Site.Known().Limits
	return slices.ContainsFunc(at.Layers, func(layer Ref) bool { return limits.Match(LayerName(layer)) }) ||
		handler.Node != nil && slices.ContainsFunc(handler.Calls(handler.Node), func(call Call) bool { return limits.Within(call.Name) })
}

// ids names those that the handler takes from its caller.
func (r *Route) ids() []string {
	names := []string{}
	if handler := r.Handler(); handler.Node != nil {
		source.Walk(handler.Node.Body(), func(node *tsgo.Node) bool {
			if IsReference(node) {
				if origin := r.Origin(node); origin.Party == Client && IsID(origin.Key) {
					names = append(names, origin.Key)
				}
			}
			return !tsgo.IsType(node)
		})
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// sinkKinds name the sets, such as sql-sinks, that a route's facts tell of.
var sinkKinds = []string{"code", "nosql", "read", "redirect", "request", "shell", "sql", "write"}

// sinks names the kinds that have a member in the handler, or in what it calls.
func (r *Route) sinks() []string {
	const depth = 2
	kinds := []string{}
	r.Handler().Reaches(depth, func(body Ref) bool {
		for _, call := range body.Calls(body.Node) {
			for _, kind := range sinkKinds {
				if call.Node.Kind == tsgo.KindTaggedTemplateExpression || slices.Contains(kinds, kind) {
					continue
				}
				if body.IsSink(kind, call.Node) {
					kinds = append(kinds, kind)
				}
			}
		}
		return false
	})
	slices.Sort(kinds)
	return kinds
}

// IsSink reports whether a call, an assignment or an attribute is surely a sink of a kind, such as "sql".
func (u *Unit) IsSink(kind string, node *tsgo.Node) bool {
	m, ok := u.Find(kind+"-sinks", node)
	return ok && !m.Entry.Weak && !m.Weak && (!m.Entry.spliced || m.isSpliced())
}

func (m *Match) isSpliced() bool {
	return slices.ContainsFunc(m.Values(), func(value Ref) bool {
		text := value.Fold()
		return strings.Contains(text, UnknownText) && strings.Contains(text, " ")
	})
}

// Identity is what tells the route from others across edits.
func (r *Route) Identity() string {
	if r.IsFileRoute() && !r.spec.Members {
		return source.Hash(r.Method, "")
	}
	return source.Hash(r.Method, r.Path)
}
