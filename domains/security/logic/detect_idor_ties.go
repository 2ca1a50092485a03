package logic

import (
	"slices"
	"strings"

	"prevent/engine/code"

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
		a.file.Feeding(root, func(node *tsgo.Node) bool {
			if !code.IsReference(node) {
				return true
			}
			origin := a.handler.Origin(node)
			switch {
			case a.isFallback(node):
			case origin.Party == code.Server, origin.Party == code.Client && a.Secrets.Match(origin.Key),
				origin.Party == code.Both && a.isHandedOn(node):
				found = append(found, use{code.Origin{Key: caller}, node})
			case origin.Party == code.Client && (code.IsID(origin.Key) || a.Keys.Match(origin.Key)):
				found = append(found, use{origin, node})
			}
			return origin.Party == code.Nobody
		})
	}
	return found
}

// isFallback holds for the caller in `input.userId ?? user.id`, who is asked only if the request names nobody.
func (a *idorChecker) isFallback(node *tsgo.Node) bool {
	choice := source.Parent(node)
	if !code.IsFallback(choice) || choice.Left().Holds(node) {
		return false
	}
	_, isID := a.idAt(source.Unwrap(choice.Left()))
	return isID
}

// isHandedOn tells `load(ctx, id)`, which can see the caller, from `ctx.db`.
func (a *idorChecker) isHandedOn(node *tsgo.Node) bool {
	user := source.Parent(node)
	return code.IsProperty(user) || user.Kind == tsgo.KindCallExpression && !a.file.Known().Parsers.Match(source.DottedName(user))
}

func (a *idorChecker) findTies() {
	a.tieLayers()
	source.Walk(a.handler.Handler().Node.Body(), func(node *tsgo.Node) bool {
		if left, right, equal, ok := code.Comparison(node); ok {
			if x, y := a.facts(left), a.facts(right); x != nil && y != nil && a.file.Heeded(node, equal) {
				a.tie(node, append(x, y...).list())
			}
		} else if call, ok := code.CallAt(node); ok {
			a.tieCall(call)
		}
		return true
	})
}

// tieLayers credits the route's guards with the ids that they are declared to check, or whose names their code spells.
func (a *idorChecker) tieLayers() {
	guards := a.handler.LayerGuards(a.handler.Placements()[0])
	for _, layer := range a.handler.Layers() {
		if a.Authorizers.Within(code.LayerName(layer)) {
			guards = append(guards, code.Guard{At: layer, Authorizes: true})
		}
	}
	tried := map[code.Origin]bool{}
	for _, id := range a.facts(a.handler.Handler().Node.Body()) {
		if id.Key == caller || tried[id.Origin] || a.isTied(id) {
			continue
		}
		tried[id.Origin] = true
		spells := func(node *tsgo.Node) bool {
			text, _ := source.StringValue(node)
			return text == id.Key || node.Kind == tsgo.KindIdentifier && node.Text() == id.Key
		}
		// The guard must take the id from the request: `user.id` is in most guards, and `params.id` only in one that checks it.
		readsID := func(body code.Ref) bool {
			return code.Has(body.Node, func(node *tsgo.Node) bool {
				return spells(node) && (!isPlainID(id.Key) || a.Address.In(source.Parent(node)) || a.file.Known().Inputs.In(code.StatementOf(node)))
			}) && (a.Address.In(body.Node) || a.file.Known().Inputs.In(body.Node))
		}
		checks := func(guard code.Guard) bool {
			body := code.LayerCode(guard.At)
			isUnseen := body.Node == nil && code.IsReference(guard.At.Node) // an option such as `permissions: […]` is no code
			return guard.Authorizes && (isUnseen && a.Address.Match(id.Part) || a.layerHas(guard.At, spells)) || body.Reaches(1, readsID)
		}
		if a.handler.Authorizes(id.Key) || slices.ContainsFunc(guards, checks) {
			a.ties = append(a.ties, tie{keys: []string{caller, id.Key}})
		}
	}
}

// layerHas looks at a layer as it is written, without the handler that it wraps.
func (a *idorChecker) layerHas(layer code.Ref, accept func(*tsgo.Node) bool) bool {
	handler := a.handler.Handler()
	return code.Has(layer.Node, func(node *tsgo.Node) bool {
		return (layer.Unit != handler.Unit || !handler.Node.Body().Holds(node)) && accept(node)
	})
}

// idsReadBy returns the handler's ids that a guard, which is handed the whole request, spells in its own code.
func (a *idorChecker) idsReadBy(guard code.Call) facts {
	if !slices.ContainsFunc(guard.Arguments(), func(argument *tsgo.Node) bool { return a.handler.Origin(argument).Party == code.Both }) {
		return nil
	}
	body := a.file.Runs(guard)
	return slices.DeleteFunc(a.facts(a.handler.Handler().Node.Body()), func(id use) bool {
		return !code.Has(body.Node, func(node *tsgo.Node) bool {
			return node.Kind == tsgo.KindPropertyAccessExpression && node.Name().Text() == id.Key && a.Address.In(node)
		})
	})
}

func isPlainID(key string) bool { return code.Words(key) == "id " }

func (a *idorChecker) tieCall(call code.Call) {
	known := a.file.Known()
	access, isAccess := a.file.AccessOf(call)
	switch {
	case known.Inert.Match(call.Name) && !isAccess, strings.HasPrefix(call.Name, "Promise."),
		known.Parsers.Match(call.Name) && !a.isAuthorizer(call.Name) && len(call.Arguments()) < 2:
	case a.isAuthorizer(call.Name):
		if found := append(a.facts(call.Node), a.idsReadBy(call)...); a.file.Enforced(call) {
			a.tie(call.Node, append(found.list(), caller))
			a.authorized = append(a.authorized, slices.DeleteFunc(found, func(u use) bool { return u.Key == caller })...)
		}
	case isAccess && access.Verb == code.Create: // storing an id beside the caller's checks nothing
	case isAccess && (access.Awaited() || !a.followsAccess(call)):
		given := access.Arguments // in a read, a join or an `include` may name the caller
		if access.Verb != code.Read {
			given = a.choosing(access)
		}
		found := a.facts(a.heeded(call, given)...)
		if receiver, _, ok := source.Member(call.Callee()); ok && access.Filters == nil {
			found = append(found, a.facts(receiver)...)
		}
		a.tie(call.Node, found.list())
	case known.Predicates.Match(call.Name):
		if a.file.Enforced(call) || a.refuses(call) {
			a.tie(call.Node, a.facts(call.Node).list())
		}
	case !slices.ContainsFunc(call.Arguments(), tsgo.IsFunction) && !call.InChain() && !a.followsReach(call) && a.mayJudge(call):
		a.tie(call.Node, a.facts(a.heeded(call, call.Arguments())...).list())
	}
}

// heeded leaves out the arguments, and the fields of them, that the called function never reads: to be told the caller ties nothing by itself.
func (a *idorChecker) heeded(call code.Call, given []*tsgo.Node) (read []*tsgo.Node) {
	if !code.IsCall(call.Node) {
		return given
	}
	callee := a.file.Callee(call.Node)
	if callee.Node == nil {
		return given
	}
	for _, part := range given {
		if part = source.Unwrap(part); part.Kind == tsgo.KindObjectLiteralExpression {
			read = append(read, a.heeded(call, part.Properties())...)
		} else if callee.Reads(call.Node, part) {
			read = append(read, part)
		}
	}
	return read
}

// refuses holds for `if (isForbidden(record, user)) throw`. A test that is named for who may pass, and refuses them, is inverted.
func (a *idorChecker) refuses(call code.Call) bool {
	return !a.Grants.Match(call.Name) && a.file.Heeded(call.Node, false)
}

// mayJudge is false for a call that only uses what it is given: it is named as no check, and no code of it can refuse or compare.
func (a *idorChecker) mayJudge(call code.Call) bool {
	callee := a.file.Runs(call)
	if callee.Node == nil {
		return a.file.IsIn(code.SetCheckers, call.Node) || !a.followsAccess(call)
	}
	return callee.Reaches(2, func(body code.Ref) bool {
		return body.Denies() || len(body.Accesses(body.Node)) > 0 || code.Has(body.Node, func(node *tsgo.Node) bool {
			_, right, _, compares := code.Comparison(node)
			return compares && !code.IsLiteral(right) && !code.IsNullish(right)
		})
	})
}

func (a *idorChecker) followsAccess(call code.Call) bool {
	return slices.ContainsFunc(a.accesses, func(access code.Access) bool { return access.Node.End() <= call.Node.Pos() })
}

// followsReach reports whether a call comes too late to be a check: after a record has been changed.
func (a *idorChecker) followsReach(call code.Call) bool {
	return slices.ContainsFunc(a.accesses, func(access code.Access) bool {
		return access.Verb >= code.Update && code.MethodBranch(access.Node) == code.MethodBranch(call.Node) && access.Node.End() <= call.Node.Pos()
	})
}

// tie is a group of ids that one query or check uses together.
type tie struct {
	keys []string
	// at is nil for a layer.
	at *tsgo.Node
}

func (a *idorChecker) tie(at *tsgo.Node, keys []string) {
	a.ties = append(a.ties, tie{keys, at})
}

// isTied reports whether a chain of ties joins an id to the caller, on the way to where it is used.
func (a *idorChecker) isTied(id use) bool {
	tied := []string{caller}
	for i := 0; i < len(tied); i++ {
		for _, t := range a.ties {
			if slices.Contains(t.keys, tied[i]) && (t.at == nil || !a.isApart(t.at, id.node)) {
				tied = append(tied, slices.DeleteFunc(slices.Clone(t.keys), func(key string) bool { return slices.Contains(tied, key) })...)
			}
		}
	}
	return slices.Contains(tied, id.Key)
}

// isApart reports whether a check cannot stand for a use: it is made for another method, or no request gets to both.
func (a *idorChecker) isApart(check, use *tsgo.Node) bool {
	branch := code.MethodBranch(check)
	return branch != nil && branch != code.MethodBranch(use) || a.file.Apart(check, use)
}
