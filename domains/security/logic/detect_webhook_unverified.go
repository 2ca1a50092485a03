package logic

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/source"
)

// webhookLexicon is detectors/webhook-unverified/lexicon.yaml, which describes each list.
type webhookLexicon struct {
	Webhooks, Senders, Events, Settings, Verifiers, Signatures, Secrets Names
}

// WebhookUnverified finds a webhook's receiver that uses its body without checking who sent it.
func WebhookUnverified(d *detector.Detector) (detector.Check, error) {
	lex := &webhookLexicon{}
	return func(p *detector.Pass) error {
		c := webhookChecker{lex, p}
		for _, handler := range Handlers(p.File) {
			if body := c.unverifiedBody(handler); body != nil {
				p.Report(p.File, body, contract.Finding{Message: "this webhook's body is used, and nothing checks who sent it"})
			}
		}
		return nil
	}, LoadLexicon(d, lex)
}

type webhookChecker struct {
	*webhookLexicon
	pass *detector.Pass
}

// unverifiedBody returns where a receiver first reads a body that nothing verifies, or nil.
func (c *webhookChecker) unverifiedBody(h *Handler) *tsgo.Node {
	file := c.pass.File
	if h.Function == nil || h.Style == Procedure || h.Style == Action || h.Method != "" && h.Method != "POST" && h.Method != "ALL" || !c.isReceiver(h) {
		return nil
	}
	body := Find(h.Function.Body(), func(node *tsgo.Node) bool {
		if !IsReference(node) {
			return false
		}
		origin := h.Origin(file, node)
		return origin.Party == Client && Known().Bodies.Match(origin.Part)
	})
	if body == nil || h.Authenticated(file) || c.managesWebhooks(h) || c.isVerified(file, h) || c.isVerifiedEarlier(h) {
		return nil
	}
	return body
}

func (c *webhookChecker) isReceiver(h *Handler) bool {
	name := h.Route
	if h.Style != Exported && (h.Style != Routed || len(h.Route) < 2 || len(Handlers(c.pass.File)) == 1) {
		name = c.pass.File.Path + "/" + name
	}
	return c.Webhooks.Within(name) || c.Senders.Within(name) && c.Events.Within(name)
}

func (c *webhookChecker) managesWebhooks(h *Handler) bool {
	return Has(h.Function.Body(), func(node *tsgo.Node) bool {
		return IsReference(node) && c.Settings.Match(h.Origin(c.pass.File, node).Key)
	})
}

func (c *webhookChecker) isVerified(file *source.File, h *Handler) bool {
	const depth = 2
	return slices.ContainsFunc(h.Layers, c.Verifiers.Names) || h.LayerReaches(c.pass.Project, file, depth, c.verifies) ||
		h.Function != nil && c.verifiesWithin(source.Definition{File: file, Node: h.Function}, depth)
}

// verifiesWithin follows only the calls that can stop the request, so a verifier whose answer is dropped does not count.
func (c *webhookChecker) verifiesWithin(code source.Definition, depth int) bool {
	return c.verifies(code) || depth > 0 && slices.ContainsFunc(Calls(code.File, code.Node), func(call Call) bool {
		if c.Verifiers.Match(call.Name) || Known().Inert.Match(call.Name) || !slices.ContainsFunc(call.Arguments(), c.carriesProof) {
			return false
		}
		callee, ok := Callee(c.pass.Project, code.File, call)
		if !ok { // code out of sight that is handed the signature is trusted to check it
			return slices.ContainsFunc(call.Arguments(), c.Signatures.Names) && Enforced(c.pass.Project, code.File, call)
		}
		return Enforced(c.pass.Project, code.File, call) && c.verifiesWithin(callee, depth-1)
	})
}

// carriesProof reports whether an argument can hold a signature: the request, its headers or the signature itself.
func (c *webhookChecker) carriesProof(argument *tsgo.Node) bool {
	return Has(argument, func(node *tsgo.Node) bool {
		return node.Kind == tsgo.KindIdentifier && (c.Secrets.Match(node.Text()) || Words(node.Text()) == "header " ||
			Known().Requests.Match(node.Text()) && source.Parent(node).Kind != tsgo.KindPropertyAccessExpression)
	})
}

// verifies reports whether some code itself heeds a verifier, or a comparison with a secret.
func (c *webhookChecker) verifies(code source.Definition) bool {
	file := code.File
	return Has(code.Node, func(node *tsgo.Node) bool {
		if left, right, equal, ok := Comparison(node); ok {
			_, isLiteral := Truthiness(right)
			return !isLiteral && (c.isSecret(file, left) || c.isSecret(file, right)) && Heeded(file, node, equal)
		}
		call, ok := CallAt(node)
		if !ok || call.Last() == "createHmac" || node.Kind == tsgo.KindNewExpression {
			return false
		}
		// A call that gets both the signature and the key can only be there to compare them.
		secrets := slices.DeleteFunc(slices.Clone(call.Arguments()), func(argument *tsgo.Node) bool { return !c.Secrets.Match(source.DottedName(argument)) })
		comparesSecret := Known().Predicates.Match(call.Name) && c.Secrets.Names(node) || len(secrets) > 1 && !Known().Inert.Match(call.Name)
		return (c.Verifiers.Match(call.Name) || comparesSecret) && Enforced(c.pass.Project, file, call)
	})
}

func (c *webhookChecker) isSecret(file *source.File, node *tsgo.Node) bool {
	return c.Secrets.Names(node) || c.Secrets.Names(file.Value(node))
}

// isVerifiedEarlier reports whether every use of a helper or controller is behind a check. One that nothing uses is judged alone.
func (c *webhookChecker) isVerifiedEarlier(h *Handler) bool {
	name := LastName(source.OwnName(h.Function))
	if h.Style != Loose || name == "" || name == "default" || name == "handler" {
		return false
	}
	guarded := false
	for _, file := range Mentioning(c.pass, name) {
		for _, user := range Handlers(file) {
			if user.Function == h.Function || !Has(user.Function, isName(name)) && !Has(user.Reference, isName(name)) {
				continue
			}
			if guarded = user.Authenticated(file) || c.isVerified(file, user); !guarded {
				return false
			}
		}
	}
	return guarded
}

func isName(name string) func(*tsgo.Node) bool {
	return func(node *tsgo.Node) bool { return node.Kind == tsgo.KindIdentifier && node.Text() == name }
}
