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
	return h.Handler().Node != nil && c.verifiesWithin(h.Handler(), depth) || anyLayer(h, &c.Verifiers) || h.LayerReaches(depth, c.verifies)
}

// verifiesWithin follows only the calls that can stop the request, so a verifier whose answer is dropped does not count.
func (c *webhookChecker) verifiesWithin(body code.Ref, depth int) bool {
	return c.verifies(body) || depth > 0 && slices.ContainsFunc(body.Calls(body.Node), func(call code.Call) bool {
		if c.Verifiers.Match(call.Name) || c.pass.Model.Known().Inert.Match(call.Name) || !slices.ContainsFunc(call.Arguments(), c.carriesProof) {
			return false
		}
		callee := body.Runs(call)
		if callee.Node == nil { // code out of sight that is handed the signature is trusted to check it
			return slices.ContainsFunc(call.Arguments(), c.Signatures.In) && body.Enforced(call)
		}
		return body.Enforced(call) && c.verifiesWithin(callee, depth-1)
	})
}

// carriesProof reports whether an argument can hold a signature: the request, its headers or the signature itself.
func (c *webhookChecker) carriesProof(argument *tsgo.Node) bool {
	return code.Has(argument, func(node *tsgo.Node) bool {
		return node.Kind == tsgo.KindIdentifier && (c.Secrets.Match(node.Text()) || code.Words(node.Text()) == "header " ||
			c.pass.Model.Known().Requests.Match(node.Text()) && source.Parent(node).Kind != tsgo.KindPropertyAccessExpression)
	})
}

// verifies reports whether some code itself heeds a verifier, or a comparison with a secret.
func (c *webhookChecker) verifies(body code.Ref) bool {
	file := body.Unit
	return code.Has(body.Node, func(node *tsgo.Node) bool {
		if left, right, equal, ok := code.Comparison(node); ok {
			_, isLiteral := code.Truthiness(right)
			return !isLiteral && (c.isSecret(file, left) || c.isSecret(file, right)) && file.Heeded(node, equal)
		}
		call, ok := code.CallAt(node)
		if !ok || call.Last() == "createHmac" || node.Kind == tsgo.KindNewExpression {
			return false
		}
		// A call that gets both the signature and the key can only be there to compare them.
		secrets := slices.DeleteFunc(slices.Clone(call.Arguments()), func(argument *tsgo.Node) bool { return !c.Secrets.Match(source.DottedName(argument)) })
		comparesSecret := c.pass.Model.Known().Predicates.Match(call.Name) && c.Secrets.In(node) || len(secrets) > 1 && !c.pass.Model.Known().Inert.Match(call.Name)
		return (c.Verifiers.Match(call.Name) || comparesSecret) && file.Enforced(call)
	})
}

func (c *webhookChecker) isSecret(file *code.Unit, node *tsgo.Node) bool {
	return c.Secrets.In(node) || c.Secrets.In(file.Value(node))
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
