package logic

import (
	"fmt"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/source"
)

// idorLexicon is detectors/idor/lexicon.yaml, which describes each list. Authorizers adds to the shared vocabulary's.
type idorLexicon struct {
	Administrators, Machines, Caches, Secrets, Shared, Address, Authorizers Names
}

// IDOR finds records that are reached by an id from the request, with nothing that ties the id to the caller.
func IDOR(d *detector.Detector) (detector.Check, error) {
	lex := &idorLexicon{}
	return func(p *detector.Pass) error {
		for _, handler := range Handlers(p.File) {
			if handler.Function != nil {
				(&idorChecker{idorLexicon: lex, pass: p, file: p.File, handler: handler}).run()
			}
		}
		return nil
	}, LoadLexicon(d, lex)
}

// idorChecker is the study of one handler.
type idorChecker struct {
	*idorLexicon
	pass     *detector.Pass
	file     *source.File
	handler  *Handler
	accesses []Access
	ties     []tie
	// authorized are the ids that a guard was asked about.
	authorized []use
}

// use is a place where the handler reads an id of the request.
type use struct {
	Origin
	node *tsgo.Node
}

// reach is an access to the record that an id names.
type reach struct {
	use
	access Access
}

func (a *idorChecker) run() {
	a.accesses = Accesses(a.file, a.handler.Function)
	reaches := a.reaches()
	if len(reaches) == 0 || a.isAdministrative() || !a.handler.Authenticated(a.file) && !a.isSignedInAbove() {
		return
	}
	a.findTies()
	// One finding for each id, at its gravest use.
	slices.SortStableFunc(reaches, func(x, y reach) int { return int(y.access.Verb) - int(x.access.Verb) })
	var settled []string
	for _, r := range reaches {
		if !slices.Contains(settled, r.Key) && !a.isTied(r.use) && !a.guardsItself(r) {
			a.report(r)
			for _, other := range reaches {
				if other.access.Node == r.access.Node {
					settled = append(settled, other.Key)
				}
			}
		}
	}
}

func (a *idorChecker) reaches() (reaches []reach) {
	for _, access := range a.accesses {
		if access.Verb == Create || a.Caches.Within(access.Name) || a.isAuthorizer(access.Name) || a.handler.Origin(a.file, access.Node).Party != Nobody {
			continue
		}
		for _, argument := range choosing(access) {
			source.Walk(argument, func(node *tsgo.Node) bool {
				if id, ok := a.idAt(node); ok && !a.Shared.Match(id.Key) {
					reaches = append(reaches, reach{id, access})
				}
				_, isCall := CallAt(node)
				return !tsgo.IsFunction(node) && node.Kind != tsgo.KindAwaitExpression && (!isCall || access.SQL != "" || access.Filters != nil)
			})
		}
	}
	return reaches
}

// choosing returns the arguments that say which records an access is about.
func choosing(access Access) []*tsgo.Node {
	if access.Filters != nil {
		return access.Filters
	}
	if strings.Contains(access.Last(), "ById") || access.Last() == "findOneAndUpdate" || access.Last() == "updateOne" {
		return access.Arguments[:min(1, len(access.Arguments))]
	}
	return access.Arguments
}

func (a *idorChecker) idAt(node *tsgo.Node) (use, bool) {
	if !IsReference(node) {
		return use{}, false
	}
	origin := a.handler.Origin(a.file, node)
	return use{origin, node}, origin.Party == Client && IsID(origin.Key)
}

func (a *idorChecker) isAuthorizer(name string) bool {
	return Known().Authorizers.Match(name) || a.Authorizers.Match(name)
}

// isSignedInAbove reports whether the router's other routes know the caller with no guard of their own, so that one mounted elsewhere serves this route too.
func (a *idorChecker) isSignedInAbove() bool {
	siblings, knowing := 0, 0
	for _, other := range Handlers(a.file) {
		if other.Style == Routed && other.Group == a.handler.Group && other != a.handler {
			if siblings++; other.Layer(&Known().Authenticators) == nil && other.Authenticated(a.file) {
				knowing++
			}
		}
	}
	return a.handler.Style == Routed && knowing > 0 && knowing*2 >= siblings && !Known().Public.Within(a.handler.Route)
}

// isAdministrative reports whether the handler is only for those who may reach every record.
func (a *idorChecker) isAdministrative() bool {
	isRole := func(node *tsgo.Node) bool {
		text, ok := source.StringValue(node)
		if node.Kind == tsgo.KindIdentifier {
			text, ok = node.Text(), true
		}
		return ok && a.Administrators.Match(text)
	}
	if a.Administrators.Within(a.handler.Route) || a.Administrators.Within(a.file.Path) ||
		slices.ContainsFunc(a.handler.Layers, func(layer *tsgo.Node) bool { return Has(layer, isRole) }) {
		return true
	}
	return Has(a.handler.Function, func(node *tsgo.Node) bool {
		if call, ok := CallAt(node); ok && a.isAuthorizer(call.Name) && a.facts(node).keys() == caller {
			guard, found := Callee(a.pass.Project, a.file, call)
			return a.Administrators.Match(call.Name) || found && Has(guard.Node, isRole)
		} else if ok {
			return a.Machines.Match(call.Name)
		}
		return node.Kind == tsgo.KindIfStatement && Has(node.Expression(), isRole) && a.facts(node.Expression()).keys() == caller
	})
}

// guardsItself reports whether the called function finds out who is asking, and so does not need to be told.
func (a *idorChecker) guardsItself(r reach) bool {
	callee, ok := Callee(a.pass.Project, a.file, r.access.Call)
	return ok && Reaches(a.pass.Project, callee, 1, func(code source.Definition) bool {
		return slices.ContainsFunc(Calls(code.File, code.Node), func(call Call) bool {
			return Known().Sessions.Match(call.Name)
		})
	})
}

func (a *idorChecker) report(r reach) {
	verb := map[Verb]string{Read: "reads", Update: "changes", Delete: "deletes"}[r.access.Verb]
	at := slices.IndexFunc(a.authorized, func(u use) bool { return u.Key != r.Key && a.isTied(use{u.Origin, r.node}) })
	if at < 0 {
		a.pass.Report(a.file, r.access.Node, contract.Finding{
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
	a.pass.Report(a.file, site, contract.Finding{
		RuleID: "idor-mismatched", CWE: []int{639, 863},
		Message:    fmt.Sprintf("the caller is authorized for %s, but %s %s whichever record the request's %s names", asked.Key, r.access.Name, verb, r.Key),
		Resolution: fmt.Sprintf("Authorize what %s belongs to, or put %s in the query.", r.Key, asked.Key),
		Trace:      []contract.Step{Step(a.file, asked.node, "authorized"), Step(a.file, r.access.Node, "acted on")},
	})
}
