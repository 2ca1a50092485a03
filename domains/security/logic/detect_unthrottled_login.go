package logic

import (
	"path"
	"slices"
	"strings"

	"prevent/engine/code"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/source"
)

// loginLexicon is detectors/unthrottled-login/lexicon.yaml, which describes each list.
type loginLexicon struct {
	Verifiers, Logins, Hooks, Strategies, Limits code.Names
	Hashers, Mounted                             texts
}

// callDepth is how far from a handler the secret's test, or a limit, is looked for.
const callDepth = 2

// UnthrottledLogin finds a sign-in that lets a password or a code be guessed without limit.
func UnthrottledLogin(d *detector.Detector) (detector.Check, error) {
	lex := &loginLexicon{}
	return func(p *detector.Pass) error {
		c := loginChecker{lex, p}
		for _, h := range c.logins() {
			if h.Handler().Reaches(callDepth, c.testsSecret) && !c.isLimited(h) && !c.isLimitedElsewhere(h) {
				p.Report(p.File, h.Site.Node, contract.Finding{
					Code:    source.Hash(h.Method, source.OwnName(h.Handler().Node)),
					Message: h.Title() + " tests a password or code, and nothing limits how often it can be guessed",
				})
			}
		}
		return nil
	}, loadLexicon(d, lex)
}

type loginChecker struct {
	*loginLexicon
	pass *detector.Pass
}

func (c *loginChecker) logins() (logins []*code.Route) {
	file := c.pass.Code
	isSignedIn := func(layer code.Ref) bool { return file.Known().Authenticators.Within(code.LayerName(layer)) }
	for _, h := range handlers(c.pass) {
		name := h.Path
		if h.Path == "/" || h.Path == "handler" || h.Path == "" || h.Path == code.UnknownText {
			name = path.Join(path.Base(path.Dir(file.File.Path)), path.Base(file.File.Path))
		} else if h.IsFileRoute() {
			name = path.Base(h.Path)
		}
		if h.Method != "GET" && c.Logins.Within(name) && !slices.ContainsFunc(h.OwnLayers(), isSignedIn) {
			logins = append(logins, h)
		}
	}
	for _, function := range file.Functions() {
		holder := source.Parent(function)
		isHook := function.Kind == tsgo.KindMethodDeclaration && c.Hooks.Match(source.NameOf(function)) ||
			holder.Kind == tsgo.KindPropertyAssignment && c.Hooks.Match(source.NameOf(holder))
		if isHook || holder.Kind == tsgo.KindNewExpression && c.Strategies.Match(source.DottedName(holder.Expression())) {
			logins = append(logins, file.Loose(function))
		}
	}
	return logins
}

func (c *loginChecker) testsSecret(body code.Ref) bool {
	return slices.ContainsFunc(body.Calls(body.Node), func(call code.Call) bool {
		if len(call.Arguments()) > 1 && (strings.HasPrefix(call.Last(), "compare") || call.Last() == "verify") {
			if module, _, ok := body.Ref(call.Callee(), "").Import(); ok && slices.Contains(c.Hashers, module) {
				return true
			}
		}
		// With one argument and no receiver, it is a test of the password's form.
		return c.Verifiers.Match(call.Name) && (len(call.Arguments()) > 1 || call.Name != call.Last())
	})
}

func (c *loginChecker) isLimited(h *code.Route) bool {
	return anyLayer(h, &c.Limits) || h.LayerReaches(1, c.limits) || h.Handler().Reaches(callDepth, c.limits)
}

// limits reports whether some code can turn a request down for the sake of a limit.
func (c *loginChecker) limits(body code.Ref) bool {
	file := body.Unit
	return code.Has(body.Node, func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindIfStatement {
			return file.MayLeave(node) && c.Limits.In(node.Expression()) && !code.Has(node.Expression(), c.isLimitCall)
		}
		if !c.isLimitCall(node) {
			return false
		}
		// `isRateLimited()` passes when false and `limiter.allow()` when true, so either sense is taken unless the name says which.
		call, _ := code.CallAt(node)
		if words := code.SplitWords(call.Last()); slices.Index(words, "is") == 0 && !slices.Contains(words, "within") && !slices.Contains(words, "valid") {
			return file.Heeded(node, false)
		}
		return file.Heeded(node, true) || file.Heeded(node, false) || file.Enforced(call)
	})
}

func (c *loginChecker) isLimitCall(node *tsgo.Node) bool {
	call, ok := code.CallAt(node)
	return ok && c.Limits.Within(call.Name)
}

// isLimitedElsewhere is for a login whose place among the routes is not known, which a limit on the application or a sign-in route may cover.
func (c *loginChecker) isLimitedElsewhere(h *code.Route) bool {
	return (h.Framework == nil || h.Placements()[0].Adrift) && slices.ContainsFunc(mentioning(c.pass, c.Mounted...), func(file *code.Unit) bool {
		return slices.ContainsFunc(file.Mounted(), func(layer code.Ref) bool { return c.Limits.In(layer.Node) }) ||
			slices.ContainsFunc(file.Routes(), func(route *code.Route) bool {
				return route.IsRouted() && c.Logins.Within(route.Path) && anyLayer(route, &c.Limits)
			})
	})
}
