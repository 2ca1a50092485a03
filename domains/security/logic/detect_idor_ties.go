package logic

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// caller stands among ids for what the server knows of the sender.
const caller = "(caller)"

// facts are the ids, and the caller, that some code depends on.
type facts []use

func (f facts) list() (keys []string) {
	for _, fact := range f {
		if !slices.Contains(keys, fact.Key) {
			keys = append(keys, fact.Key)
		}
	}
	return keys
}

func (f facts) keys() string { return strings.Join(f.list(), " ") }

func (a *idorChecker) facts(nodes ...*tsgo.Node) (found facts) {
	for _, root := range nodes {
		Feeding(a.file, root, func(node *tsgo.Node) bool {
			if !IsReference(node) {
				return true
			}
			origin := a.handler.Origin(a.file, node)
			switch {
			case origin.Party == Server, origin.Party == Client && a.Secrets.Match(origin.Key),
				origin.Party == Both && isHandedOn(node):
				found = append(found, use{Origin{Key: caller}, node})
			case origin.Party == Client && IsID(origin.Key):
				found = append(found, use{origin, node})
			}
			return origin.Party == Nobody
		})
	}
	return found
}

// isHandedOn tells `load(ctx, id)`, which can see the caller, from `ctx.db`.
func isHandedOn(node *tsgo.Node) bool {
	user := source.Parent(node)
	return IsProperty(user) || user.Kind == tsgo.KindCallExpression && !Known().Parsers.Match(source.DottedName(user))
}

func (a *idorChecker) findTies() {
	if layer := a.authorizingLayer(); layer != nil {
		a.tieLayer(layer)
	}
	source.Walk(a.handler.Function.Body(), func(node *tsgo.Node) bool {
		if left, right, _, ok := Comparison(node); ok {
			a.tieComparison(node, left, right)
		} else if call, ok := CallAt(node); ok {
			a.tieCall(call)
		}
		return true
	})
}

func (a *idorChecker) authorizingLayer() *tsgo.Node {
	if layer := a.handler.Layer(&a.Authorizers); layer != nil {
		return layer
	}
	return a.handler.Layer(&Known().Authorizers)
}

// tieLayer credits authorizing middleware with the ids whose names its code spells.
func (a *idorChecker) tieLayer(layer *tsgo.Node) {
	_, found := a.pass.Project.Definition(a.file, calleeOf(layer))
	unread := !found && IsVariable(calleeOf(layer))
	for _, r := range a.reaches() {
		spells := func(node *tsgo.Node) bool {
			text, _ := source.StringValue(node)
			return text == r.Key || node.Kind == tsgo.KindIdentifier && node.Text() == r.Key
		}
		readsID := func(code source.Definition) bool {
			return Has(code.Node, spells) && a.Address.Names(code.Node)
		}
		if unread && a.Address.Match(r.Part) || slices.ContainsFunc(a.handler.Layers, func(layer *tsgo.Node) bool { return Has(layer, spells) }) ||
			a.handler.LayerReaches(a.pass.Project, a.file, 1, readsID) {
			a.tie(layer, []string{caller, r.Key})
		}
	}
}

func calleeOf(layer *tsgo.Node) *tsgo.Node {
	if layer.Kind == tsgo.KindCallExpression {
		return layer.Expression()
	}
	return layer
}

func (a *idorChecker) tieComparison(node, left, right *tsgo.Node) {
	_, _, equal, _ := Comparison(node)
	if x, y := a.facts(left), a.facts(right); x != nil && y != nil && Heeded(a.file, node, equal) {
		a.tie(node, append(x, y...).list())
	}
}

func (a *idorChecker) tieCall(call Call) {
	known := Known()
	access, isAccess := AccessOf(a.file, call)
	switch {
	case known.Inert.Match(call.Name) && !isAccess, strings.HasPrefix(call.Name, "Promise."),
		known.Parsers.Match(call.Name) && !a.isAuthorizer(call.Name) && len(call.Arguments()) < 2:
	case a.isAuthorizer(call.Name):
		if found := a.facts(call.Node); Enforced(a.pass.Project, a.file, call) {
			a.tie(call.Node, append(found.list(), caller))
			a.authorized = append(a.authorized, slices.DeleteFunc(found, func(u use) bool { return u.Key == caller })...)
		}
	case isAccess && access.Verb == Create: // storing an id beside the caller's checks nothing
	case isAccess:
		found := a.facts(choosing(access)...)
		if access.Verb == Read { // a join or an `include` may name the caller
			found = a.facts(access.Arguments...)
		}
		if receiver, _, ok := source.Member(call.Callee()); ok && access.Filters == nil {
			found = append(found, a.facts(receiver)...)
		}
		a.tie(call.Node, found.list())
	case known.Predicates.Match(call.Name):
		if Heeded(a.file, call.Node, true) {
			a.tie(call.Node, a.facts(call.Node).list())
		}
	case !slices.ContainsFunc(call.Arguments(), tsgo.IsFunction) && !InChain(call) && !a.followsReach(call):
		a.tie(call.Node, a.facts(call.Arguments()...).list())
	}
}

// followsReach reports whether a call comes too late to be a check: after a record has been changed.
func (a *idorChecker) followsReach(call Call) bool {
	return slices.ContainsFunc(a.accesses, func(access Access) bool {
		return access.Verb >= Update && methodBranch(access.Node) == methodBranch(call.Node) && access.Node.End() <= call.Node.Pos()
	})
}

// tie is a group of ids that one query or check uses together.
type tie struct {
	keys   []string
	branch *tsgo.Node
}

func (a *idorChecker) tie(at *tsgo.Node, keys []string) {
	a.ties = append(a.ties, tie{keys, methodBranch(at)})
}

// methodBranch returns the part of a handler for one HTTP method that holds node, or nil for code that all methods run.
func methodBranch(node *tsgo.Node) *tsgo.Node {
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

// isTied reports whether a chain of ties joins an id to the caller, on the way to where it is used.
func (a *idorChecker) isTied(id use) bool {
	tied, branch := []string{caller}, methodBranch(id.node)
	for i := 0; i < len(tied); i++ {
		for _, t := range a.ties {
			if slices.Contains(t.keys, tied[i]) && (t.branch == nil || t.branch == branch) {
				tied = append(tied, slices.DeleteFunc(slices.Clone(t.keys), func(key string) bool { return slices.Contains(tied, key) })...)
			}
		}
	}
	return slices.Contains(tied, id.Key)
}
