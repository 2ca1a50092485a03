package logic

import (
	"slices"
	"strings"

	"prevent/engine/code"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/source"
)

// stateLexicon is detectors/oauth-state/lexicon.yaml, which describes each list.
type stateLexicon struct {
	States, Exchanges, Grants, Proofs, Unpackers code.Names
	// Contexts is no longer used, and is still accepted in a policy.
	Contexts texts
}

// OAuthState finds an OAuth callback that goes on without checking its state.
func OAuthState(d *detector.Detector) (detector.Check, error) {
	lex := &stateLexicon{}
	return func(p *detector.Pass) error {
		for _, h := range handlers(p) {
			if !h.Mutates() || strings.Contains(strings.ToLower(p.File.Path+h.Path), "callback") {
				(&stateChecker{lex, p, h.Handler().Unit}).checkCallback(h)
			}
		}
		return nil
	}, loadLexicon(d, lex)
}

type stateChecker struct {
	*stateLexicon
	pass *detector.Pass
	file *code.Unit
}

// checkCallback reports a handler that trades the request's code for a token and never checks its state.
func (c *stateChecker) checkCallback(h *code.Route) {
	if !strings.Contains(c.file.File.Text[h.Handler().Node.Pos():h.Handler().Node.End()], "code") {
		return
	}
	input := func(accept func(key string) bool) func(*tsgo.Node) bool {
		return func(node *tsgo.Node) bool {
			if !code.IsReference(node) {
				return false
			}
			origin := h.Origin(node)
			return origin.Party == code.Client && accept(origin.Key)
		}
	}
	isCode, isState := input(func(key string) bool { return key == "code" }), input(c.States.Match)
	calls := c.file.Calls(h.Handler().Node)
	at := slices.IndexFunc(calls, func(call code.Call) bool {
		return code.User(call.Node) != source.Parent(call.Node) && c.exchanges(call, isCode)
	})
	if at < 0 || c.Proofs.In(h.Handler().Node) || c.checks(h.Handler(), isState) || c.isCheckedElsewhere(h) {
		return
	}
	if state := code.Find(h.Handler().Node.Body(), isState); state != nil {
		c.pass.Report(c.file.File, calls[at].Node, contract.Finding{
			Message: "the OAuth code is traded for a token, and the callback's state is read but never checked",
			Trace:   []contract.Step{c.file.StepAt(state, "state read"), c.file.StepAt(calls[at].Node, "code traded")},
		})
		return
	}
	c.pass.Report(c.file.File, calls[at].Node, contract.Finding{Message: "the OAuth code is traded for a token with no check of state, so another site can finish this sign-in"})
}

func (c *stateChecker) exchanges(call code.Call, isCode func(*tsgo.Node) bool) bool {
	isGrant := func(node *tsgo.Node) bool {
		return node.Kind == tsgo.KindIdentifier && c.Grants.Match(node.Text()) ||
			(node.Kind == tsgo.KindStringLiteral || node.Kind == tsgo.KindTemplateHead) && strings.Contains(node.Text(), "authorization_code")
	}
	return c.file.Fed(call.Node, isCode) && (c.Exchanges.Match(call.Name) || c.file.Fed(call.Node, isGrant))
}

// isCheckedElsewhere looks in middleware, and in what the handler gives the request to.
func (c *stateChecker) isCheckedElsewhere(h *code.Route) bool {
	readsState := func(body code.Ref) bool { return c.States.In(body.Node) }
	return h.LayerReaches(0, readsState) || slices.ContainsFunc(c.file.Calls(h.Handler().Node), func(call code.Call) bool {
		if !slices.ContainsFunc(call.Arguments(), func(argument *tsgo.Node) bool { return h.Origin(argument).Party == code.Both }) {
			return false
		}
		callee := c.file.Runs(call)
		return callee.Reaches(1, readsState) || callee.Node == nil && slices.Contains(code.SplitWords(call.Name), "state")
	})
}

// checks reports whether some code compares the state with something, or looks it up.
func (c *stateChecker) checks(body code.Ref, isState func(*tsgo.Node) bool) bool {
	holdsState := func(argument *tsgo.Node) bool {
		value := body.Value(argument)
		return !tsgo.IsFunction(argument) && (code.Has(argument, isState) || argument.Kind == tsgo.KindIdentifier && value.Kind != tsgo.KindCallExpression && code.Has(value, isState))
	}
	return body.Heeds(func(value, with *tsgo.Node) bool { return !isWrittenOut(with) && body.Fed(value, isState) }, func(call code.Call) bool {
		return !code.MatchAny(call.Name, &body.Known().Inert, &c.Unpackers) && call.Name != "fetch" && slices.ContainsFunc(call.Arguments(), holdsState)
	})
}
