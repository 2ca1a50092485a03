package logic

import (
	"fmt"
	"slices"
	"strings"

	"prevent/engine/code"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/source"
)

// idorLexicon is detectors/idor/lexicon.yaml, which describes each list. Authorizers adds to the shared vocabulary's.
type idorLexicon struct {
	Administrators, Machines, Caches, Secrets, Shared, Address, Authorizers, Grants, Keys, Targeted code.Names
}

// IDOR finds records that are reached by an id from the request, with nothing that ties the id to the caller.
func IDOR(d *detector.Detector) (detector.Check, error) {
	lex := &idorLexicon{}
	return func(p *detector.Pass) error {
		for _, route := range handlers(p) {
			(&idorChecker{idorLexicon: lex, pass: p, file: route.Handler().Unit, handler: route}).run()
		}
		return nil
	}, loadLexicon(d, lex)
}

// idorChecker is the study of one handler.
type idorChecker struct {
	*idorLexicon
	pass     *detector.Pass
	file     *code.Unit
	handler  *code.Route
	accesses []code.Access
	ties     []tie
	// authorized are the ids that a guard was asked about.
	authorized []use
}

// use is a place where the handler reads an id of the request.
type use struct {
	code.Origin
	node *tsgo.Node
}

// reach is an access to the record that an id names.
type reach struct {
	use
	access code.Access
}

func (a *idorChecker) run() {
	a.findAccesses()
	reaches := a.reaches()
	if len(reaches) == 0 || a.isAdministrative() || !a.handler.Authenticated() && !a.isSignedInAbove() {
		return
	}
	a.findTies()
	// One finding for each id, at its gravest use.
	slices.SortStableFunc(reaches, func(x, y reach) int { return int(y.access.Verb) - int(x.access.Verb) })
	var settled []string
	for _, r := range reaches {
		if !slices.Contains(settled, r.Key) && !a.isTied(r.use) && !a.guardsItself(r) && !a.onlyLoads(r) && !a.isSharedByRole() {
			a.report(r)
			for _, other := range reaches {
				if other.access.Node == r.access.Node {
					settled = append(settled, other.Key)
				}
			}
		}
	}
}

// findAccesses also takes the calls whose names tell nothing, or that nothing awaits, where their own code changes a store.
func (a *idorChecker) findAccesses() {
	for _, call := range a.file.Calls(a.handler.Handler().Node) {
		access, isNamed := a.file.AccessOf(call)
		if isNamed && access.Awaited() {
			a.accesses = append(a.accesses, access)
			continue
		}
		known := a.file.Known()
		isID := func(node *tsgo.Node) bool { _, ok := a.idAt(node); return ok }
		if call.Node.Kind != tsgo.KindCallExpression || access.Verb == code.Create || !slices.ContainsFunc(call.Arguments(), isID) ||
			code.MatchAny(call.Name, &known.Inert, &known.Predicates, &known.Authorizers) || a.file.IsIn(code.SetCheckers, call.Node) {
			continue
		}
		if callee := a.file.Runs(call); callee.Node != nil {
			verb := code.Verb(0)
			for _, inner := range callee.Accesses(callee.Node) {
				verb = max(verb, inner.Verb)
			}
			if verb >= code.Update || isNamed && verb != 0 {
				a.accesses = append(a.accesses, code.Access{Call: call, Verb: verb, Subject: call.Name, Arguments: call.Arguments()})
			}
		}
	}
}

func (a *idorChecker) reaches() (reaches []reach) {
	for _, access := range a.accesses {
		if access.Verb == code.Create || a.Caches.Within(access.Name) || a.isAuthorizer(access.Name) || a.handler.Origin(access.Node).Party != code.Nobody {
			continue
		}
		for _, argument := range a.choosing(access) {
			source.Walk(argument, func(node *tsgo.Node) bool {
				id, ok := a.idAt(node)
				isKey := id.Party == code.Client && access.Verb != code.Read && access.Filters != nil && a.Keys.Match(id.Key)
				if isKey || ok && (access.Verb != code.Read || !a.Shared.Match(id.Key)) {
					reaches = append(reaches, reach{id, access})
				}
				_, isCall := code.CallAt(node)
				return !tsgo.IsFunction(node) && node.Kind != tsgo.KindAwaitExpression && (!isCall || access.SQL != "" || access.Filters != nil)
			})
		}
	}
	return reaches
}

// choosing returns the arguments that say which records an access is about.
func (l *idorLexicon) choosing(access code.Access) []*tsgo.Node {
	if access.Filters != nil {
		return access.Filters
	}
	if l.Targeted.Match(access.Name) {
		return access.Arguments[:min(1, len(access.Arguments))]
	}
	var parts []*tsgo.Node
	for i, argument := range access.Arguments {
		if argument = source.Unwrap(argument); access.Verb < code.Update || argument.Kind != tsgo.KindObjectLiteralExpression {
			parts = append(parts, argument)
			continue
		}
		const manyFields = 4
		if i == 1 && access.Verb == code.Update && len(argument.Properties()) >= manyFields && code.IsID(source.DottedName(access.Arguments[0])) {
			continue // `update(id, {…})` is given the new values
		}
		// `deletedBy: user.id` signs a change, and does not limit it.
		parts = append(parts, slices.DeleteFunc(slices.Clone(argument.Properties()), func(field *tsgo.Node) bool {
			return strings.Contains(code.Words(source.NameOf(field)), " by ")
		})...)
	}
	return parts
}

func (a *idorChecker) idAt(node *tsgo.Node) (use, bool) {
	if !code.IsReference(node) {
		return use{}, false
	}
	origin := a.handler.Origin(node)
	return use{origin, node}, origin.Party == code.Client && code.IsID(origin.Key)
}

func (a *idorChecker) isAuthorizer(name string) bool {
	return a.file.Known().Authorizers.Match(name) || a.Authorizers.Match(name)
}

// isSignedInAbove reports whether the router's other routes know the caller, so that a guard out of sight serves this route too.
func (a *idorChecker) isSignedInAbove() bool {
	if !a.handler.Placements()[0].Adrift || a.handler.IsOpen() {
		return false
	}
	siblings, knowing := 0, 0
	for _, other := range a.pass.Code.Routes() {
		if other.Group() == a.handler.Group() && other != a.handler {
			if siblings++; len(other.OwnLayers()) == 0 && other.Authenticated() {
				knowing++
			}
		}
	}
	return knowing > 0 && knowing*2 >= siblings
}

// isAdministrative reports whether the handler is only for those who may reach every record.
func (a *idorChecker) isAdministrative() bool {
	isRole := func(node *tsgo.Node) bool { return code.NamesRole(&a.Administrators, node) }
	if check := a.handler.AdminCheck(); check.Node != nil && !a.comparesCaller(check) || a.Administrators.Within(a.handler.Path) || a.Administrators.Within(a.file.File.Path) ||
		slices.ContainsFunc(a.handler.Layers(), func(layer code.Ref) bool { return a.layerHas(layer, isRole) }) {
		return true
	}
	return code.Has(a.handler.Handler().Node, func(node *tsgo.Node) bool {
		if call, ok := code.CallAt(node); ok && a.isAuthorizer(call.Name) && a.facts(node).keys() == caller {
			return a.Administrators.Match(call.Name) || code.Has(a.file.Runs(call).Node, isRole)
		} else if ok {
			return a.Machines.Match(call.Name)
		}
		return node.Kind == tsgo.KindIfStatement && code.Has(node.Expression(), isRole) && a.facts(node.Expression()).keys() == caller
	})
}

// comparesCaller holds for a check such as `isAdmin || id === user.id`, which lets others pass too.
func (a *idorChecker) comparesCaller(check code.Ref) bool {
	return check.Unit == a.file && a.handler.Handler().Node.Holds(check.Node) && a.facts(check.Node).keys() != caller
}

// isSharedByRole holds where a layer asks for a permission, and no route of the router ties any record to its caller.
func (a *idorChecker) isSharedByRole() bool {
	siblings := a.pass.Code.Routes()
	if len(siblings) < 3 || !slices.ContainsFunc(a.handler.LayerGuards(a.handler.Placements()[0]), func(g code.Guard) bool { return g.Authorizes }) {
		return false
	}
	return !slices.ContainsFunc(handlers(a.pass), func(route *code.Route) bool {
		other := &idorChecker{idorLexicon: a.idorLexicon, file: route.Handler().Unit, handler: route}
		return slices.ContainsFunc(other.file.Accesses(route.Handler().Node), func(access code.Access) bool {
			return access.Verb != code.Create && slices.Contains(other.facts(a.choosing(access)...).list(), caller)
		})
	})
}

// guardsItself reports whether the called function finds out who is asking, and so does not need to be told.
func (a *idorChecker) guardsItself(r reach) bool {
	return a.file.Runs(r.access.Call).Reaches(1, func(body code.Ref) bool {
		return slices.ContainsFunc(body.Calls(body.Node), func(call code.Call) bool {
			return a.file.Known().Sessions.Match(call.Name)
		})
	})
}

// onlyLoads holds for a read that is no disclosure: middleware loads a record for the handler to judge, or a client asks another service.
func (a *idorChecker) onlyLoads(r reach) bool {
	if r.access.Verb != code.Read {
		return false
	}
	if handler := a.handler.Handler(); a.handler.Framework == nil && code.Has(handler.Node, handler.HandsOn) {
		return true
	}
	callee := a.file.Runs(r.access.Call)
	if callee.Node == nil {
		return false
	}
	inner := callee.Accesses(callee.Node)
	return len(inner) > 0 && !slices.ContainsFunc(inner, func(access code.Access) bool {
		return len(access.Arguments) == 0 || !strings.HasPrefix(callee.Ref(access.Arguments[0], "").Fold(), "/")
	})
}

func (a *idorChecker) report(r reach) {
	verb := map[code.Verb]string{code.Read: "reads", code.Update: "changes", code.Delete: "deletes"}[r.access.Verb]
	at := slices.IndexFunc(a.authorized, func(u use) bool { return u.Key != r.Key && a.isTied(use{u.Origin, r.node}) })
	if at < 0 {
		a.pass.Report(a.file.File, r.access.Node, contract.Finding{
			RuleID:  "idor-unscoped",
			Message: fmt.Sprintf("%s %s whichever record the request's %s names; nothing ties it to the caller", r.access.Name, verb, r.Key),
		})
		return
	}
	// Where the authorized id is the route's own, the query lacks it. Otherwise the wrong id was authorized.
	asked, site := a.authorized[at], r.access.Node
	if !a.Address.Match(asked.Part) {
		site = asked.node
	}
	a.pass.Report(a.file.File, site, contract.Finding{
		RuleID: "idor-mismatched", CWE: []int{639, 863},
		Message:    fmt.Sprintf("the caller is authorized for %s, but %s %s whichever record the request's %s names", asked.Key, r.access.Name, verb, r.Key),
		Resolution: fmt.Sprintf("Authorize what %s belongs to, or put %s in the query.", r.Key, asked.Key),
		Trace:      []contract.Step{a.file.StepAt(asked.node, "authorized"), a.file.StepAt(r.access.Node, "acted on")},
	})
}
