package logic

import (
	"slices"

	"prevent/engine/code"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/source"
)

// webhookLexicon is detectors/webhook-unverified/lexicon.yaml, which describes each list.
type webhookLexicon struct {
	Webhooks, Senders, Events, Settings, Verifiers, Signatures, Secrets code.Names
}

// WebhookUnverified finds a webhook's receiver that uses its body without checking who sent it.
func WebhookUnverified(d *detector.Detector) (detector.Check, error) {
	lex := &webhookLexicon{}
	return func(p *detector.Pass) error {
		c := webhookChecker{lex, p}
		for _, handler := range handlers(p) {
			if body := c.unverifiedBody(handler); body != nil {
				p.Report(handler.Handler().File, body, contract.Finding{Message: "this webhook's body is used, and nothing checks who sent it"})
			}
		}
		return nil
	}, loadLexicon(d, lex)
}

type webhookChecker struct {
	*webhookLexicon
	pass *detector.Pass
}

// unverifiedBody returns where a receiver first reads a body that nothing verifies, or nil.
func (c *webhookChecker) unverifiedBody(h *code.Route) *tsgo.Node {
	if !slices.Contains([]string{"", "http", "rpc"}, h.Kind) || h.Method != "" && h.Method != "POST" && h.Method != "ALL" || !c.isReceiver(h) {
		return nil
	}
	body := code.Find(h.Handler().Node.Body(), func(node *tsgo.Node) bool {
		if !code.IsReference(node) {
			return false
		}
		origin := h.Origin(node)
		return origin.Party == code.Client && (h.Kind == "rpc" || c.pass.Model.Known().Bodies.Match(origin.Part))
	})
	if body == nil || c.managesWebhooks(h) || h.Authenticated() || c.isVerified(h) || c.isVerifiedEarlier(h) {
		return nil
	}
	return body
}

func (c *webhookChecker) isReceiver(h *code.Route) bool {
	name := h.Path
	if h.Path == code.UnknownText || !h.IsFileRoute() && (!h.IsRouted() || len(h.Path) < 2 || len(c.pass.Code.Handlers()) == 1) {
		name = c.pass.File.Path + "/" + name
	}
	return c.Webhooks.Within(name) || c.Senders.Within(name) && c.Events.Within(name)
}

func (c *webhookChecker) managesWebhooks(h *code.Route) bool {
	return code.Has(h.Handler().Node.Body(), func(node *tsgo.Node) bool {
		return code.IsReference(node) && c.Settings.Match(h.Origin(node).Key)
	})
}

func (c *webhookChecker) isVerified(h *code.Route) bool {
	const depth = 2
	return c.verifies(h.Handler(), depth) || anyLayer(h, &c.Verifiers) || h.LayerReaches(depth, func(body code.Ref) bool { return c.verifies(body, 0) })
}

// verifies reports whether some code heeds a verifier or a comparison with a secret, itself or within depth calls that can stop the request.
func (c *webhookChecker) verifies(body code.Ref, depth int) bool {
	return body.Heeds(func(value, with *tsgo.Node) bool {
		return !isWrittenOut(with) && (c.Secrets.In(value) || c.Secrets.In(body.Value(value)))
	}, func(call code.Call) bool {
		return c.isVerifier(call) || depth > 0 && c.handsOver(body, call, depth)
	})
}

func (c *webhookChecker) isVerifier(call code.Call) bool {
	if call.Last() == "createHmac" || call.Node.Kind == tsgo.KindNewExpression {
		return false
	}
	known := c.pass.Model.Known()
	// A call that gets both the signature and the key can only be there to compare them.
	secrets := slices.DeleteFunc(slices.Clone(call.Arguments()), func(argument *tsgo.Node) bool { return !c.Secrets.Match(source.DottedName(argument)) })
	return c.Verifiers.Match(call.Name) || known.Predicates.Match(call.Name) && c.Secrets.In(call.Node) || len(secrets) > 1 && !known.Inert.Match(call.Name)
}

// handsOver reports whether a call gives the proof to code that verifies it.
func (c *webhookChecker) handsOver(body code.Ref, call code.Call, depth int) bool {
	if code.MatchAny(call.Name, &c.Verifiers, &body.Known().Inert) || !slices.ContainsFunc(call.Arguments(), c.carriesProof) {
		return false
	}
	if callee := body.Runs(call); callee.Node != nil {
		return c.verifies(callee, depth-1)
	}
	return slices.ContainsFunc(call.Arguments(), c.Signatures.In) // code out of sight that is handed the signature is trusted to check it
}

// carriesProof reports whether an argument can hold a signature: the request, its headers or the signature itself.
func (c *webhookChecker) carriesProof(argument *tsgo.Node) bool {
	return code.Has(argument, func(node *tsgo.Node) bool {
		return node.Kind == tsgo.KindIdentifier && (c.Secrets.Match(node.Text()) || code.Words(node.Text()) == "header " ||
			c.pass.Model.Known().Requests.Match(node.Text()) && source.Parent(node).Kind != tsgo.KindPropertyAccessExpression)
	})
}

// isVerifiedEarlier reports whether every call of a helper is behind a check. One that nothing calls is judged alone.
func (c *webhookChecker) isVerifiedEarlier(h *code.Route) bool {
	const depth = 2
	return h.Framework == nil && code.EveryCall(h.Handler(), depth, nil, func(call, _ code.Ref, _ any) (any, bool) {
		return nil, slices.ContainsFunc(call.Handlers(), func(user *code.Route) bool {
			return user.Handler().Unit == call.Unit && user.Handler().Node.Holds(call.Node) && (user.Authenticated() || c.isVerified(user))
		})
	})
}
