package logic

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/source"
)

// stateLexicon is detectors/oauth-state/lexicon.yaml, which describes each list.
type stateLexicon struct {
	States, Exchanges, Grants, Proofs, Unpackers Names
	Contexts                                     []string
}

// OAuthState finds an OAuth callback that goes on without checking its state.
func OAuthState(d *detector.Detector) (detector.Check, error) {
	lex := &stateLexicon{}
	return func(p *detector.Pass) error {
		c := stateChecker{lex, p, p.File}
		for _, handler := range Handlers(p.File) {
			if handler.Function != nil && (handler.Method == "GET" || strings.Contains(strings.ToLower(p.File.Path+handler.Route), "callback")) {
				c.checkCallback(handler)
			}
		}
		if functions := slices.DeleteFunc(slices.Clone(Functions(p.File)), func(f *tsgo.Node) bool { return c.stateParameter(f) == nil }); len(functions) > 0 &&
			slices.ContainsFunc(lex.Contexts, func(word string) bool { return strings.Contains(p.File.Text, word) }) {
			for _, function := range functions {
				c.checkBranches(function)
			}
		}
		return nil
	}, LoadLexicon(d, lex)
}

type stateChecker struct {
	*stateLexicon
	pass *detector.Pass
	file *source.File
}

// checkCallback reports a handler that trades the request's code for a token and never checks its state.
func (c *stateChecker) checkCallback(h *Handler) {
	if !strings.Contains(c.file.Text[h.Function.Pos():h.Function.End()], "code") {
		return
	}
	input := func(accept func(key string) bool) func(*tsgo.Node) bool {
		return func(node *tsgo.Node) bool {
			if !IsReference(node) {
				return false
			}
			origin := h.Origin(c.file, node)
			return origin.Party == Client && accept(origin.Key)
		}
	}
	isCode, isState := input(func(key string) bool { return key == "code" }), input(c.States.Match)
	calls := Calls(c.file, h.Function)
	at := slices.IndexFunc(calls, func(call Call) bool {
		return User(call.Node) != source.Parent(call.Node) && c.exchanges(call, isCode)
	})
	if at < 0 || c.Proofs.Names(h.Function) || c.checks(h.Function, isState) || c.isCheckedElsewhere(h) {
		return
	}
	if state := Find(h.Function.Body(), isState); state != nil {
		c.pass.Report(c.file, calls[at].Node, contract.Finding{
			Message: "the OAuth code is traded for a token, and the callback's state is read but never checked",
			Trace:   []contract.Step{Step(c.file, state, "state read"), Step(c.file, calls[at].Node, "code traded")},
		})
		return
	}
	c.pass.Report(c.file, calls[at].Node, contract.Finding{Message: "the OAuth code is traded for a token with no check of state, so another site can finish this sign-in"})
}

func (c *stateChecker) exchanges(call Call, isCode func(*tsgo.Node) bool) bool {
	isGrant := func(node *tsgo.Node) bool {
		return node.Kind == tsgo.KindIdentifier && c.Grants.Match(node.Text()) ||
			(node.Kind == tsgo.KindStringLiteral || node.Kind == tsgo.KindTemplateHead) && strings.Contains(node.Text(), "authorization_code")
	}
	return Fed(c.file, call.Node, isCode) && (c.Exchanges.Match(call.Name) || Fed(c.file, call.Node, isGrant))
}

// isCheckedElsewhere looks in middleware, and in what the handler gives the request to.
func (c *stateChecker) isCheckedElsewhere(h *Handler) bool {
	readsState := func(code source.Definition) bool { return c.States.Names(code.Node) }
	return h.LayerReaches(c.pass.Project, c.file, 0, readsState) || slices.ContainsFunc(Calls(c.file, h.Function), func(call Call) bool {
		if !slices.ContainsFunc(call.Arguments(), func(argument *tsgo.Node) bool { return h.Origin(c.file, argument).Party == Both }) {
			return false
		}
		callee, ok := Callee(c.pass.Project, c.file, call)
		return ok && Reaches(c.pass.Project, callee, 1, readsState) || !ok && strings.Contains(Words(call.Name), "state ")
	})
}

// checks reports whether some code compares the state with something, or looks it up.
func (c *stateChecker) checks(code *tsgo.Node, isState func(*tsgo.Node) bool) bool {
	known := Known()
	return Has(code, func(node *tsgo.Node) bool {
		if left, right, equal, ok := Comparison(node); ok {
			_, isLiteral := Truthiness(right)
			return !isLiteral && (Fed(c.file, left, isState) || Fed(c.file, right, isState)) && Heeded(c.file, node, equal)
		}
		call, ok := CallAt(node)
		if !ok || known.Inert.Match(call.Name) || c.Unpackers.Match(call.Name) || call.Name == "fetch" {
			return false
		}
		given := slices.ContainsFunc(call.Arguments(), func(argument *tsgo.Node) bool {
			return !tsgo.IsFunction(argument) && (Has(argument, isState) || Has(c.file.Value(argument), isState) && argument.Kind == tsgo.KindIdentifier && c.file.Value(argument).Kind != tsgo.KindCallExpression)
		})
		return given && Enforced(c.pass.Project, c.file, call)
	})
}

func (c *stateChecker) stateParameter(function *tsgo.Node) *tsgo.Node {
	for _, parameter := range function.Parameters() {
		if c.States.Match(source.NameOf(parameter)) {
			return parameter
		}
	}
	return nil
}

// checkBranches reports the one of two ways of loading a sign-in that leaves out the comparison which the other makes.
func (c *stateChecker) checkBranches(function *tsgo.Node) {
	parameter := c.stateParameter(function)
	isState := func(node *tsgo.Node) bool { return IsVariable(node) && c.file.Declaration(node) == parameter }
	compares := func(node *tsgo.Node) bool {
		left, right, equal, ok := Comparison(node)
		_, isLiteral := Truthiness(right)
		return ok && !isLiteral && (isState(left) || isState(right)) && Heeded(c.file, node, equal)
	}
	for _, statement := range statementsOf(function.Body()) {
		if statement.Kind != tsgo.KindIfStatement || statement.Else() == nil {
			if c.checks(statement, isState) {
				return
			}
			continue
		}
		careful, careless := statement.Then(), statement.Else()
		if !Has(careful, compares) {
			careful, careless = careless, careful
		}
		later := slices.ContainsFunc(statementsOf(function.Body()), func(next *tsgo.Node) bool { return next.Pos() >= statement.End() && Has(next, compares) })
		if later || !Has(careful, compares) || c.checks(careless, isState) || Refuses(careless) {
			continue
		}
		site := Find(careless, func(node *tsgo.Node) bool { return c.accepts(node, statement) })
		if site != nil {
			c.pass.Report(c.file, site, contract.Finding{
				Message: "this branch accepts the sign-in without comparing the callback's state, as the other branch does",
				Trace:   []contract.Step{Step(c.file, Find(careful, compares), "compared in the other branch"), Step(c.file, site, "accepted")},
			})
		}
	}
}

func statementsOf(body *tsgo.Node) []*tsgo.Node {
	if body.Kind != tsgo.KindBlock {
		return nil
	}
	return body.Statements()
}

// accepts reports whether node hands a result out of a branching statement.
func (c *stateChecker) accepts(node, branching *tsgo.Node) bool {
	if node.Kind == tsgo.KindReturnStatement {
		truth, isLiteral := Truthiness(node.Expression())
		return (truth || !isLiteral) && !Refuses(node)
	}
	if node.Kind != tsgo.KindBinaryExpression || node.Operator() != tsgo.KindEqualsToken {
		return false
	}
	target := node.Left()
	return target.Kind == tsgo.KindIdentifier && c.file.Declaration(target) != nil && !Inside(c.file.Declaration(target), branching)
}
