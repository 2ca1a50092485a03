package logic

import (
	"path"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/source"
)

// loginLexicon is detectors/unthrottled-login/lexicon.yaml, which describes each list.
type loginLexicon struct {
	Verifiers, Logins, Hooks, Strategies, Limits Names
	Hashers, Mounted                             []string
}

// callDepth is how far from a handler the secret's test, or a limit, is looked for.
const callDepth = 2

// UnthrottledLogin finds a sign-in that lets a password or a code be guessed without limit.
func UnthrottledLogin(d *detector.Detector) (detector.Check, error) {
	lex := &loginLexicon{}
	return func(p *detector.Pass) error {
		c := loginChecker{lex, p}
		for _, h := range c.logins() {
			code := source.Definition{File: p.File, Node: h.Function}
			if Reaches(p.Project, code, callDepth, c.testsSecret) && !c.isLimited(h) && !c.isLimitedElsewhere(h) {
				p.Report(p.File, h.Site, contract.Finding{
					Code:    source.Hash(h.Method, source.OwnName(h.Function)),
					Message: h.Title() + " tests a password or code, and nothing limits how often it can be guessed",
				})
			}
		}
		return nil
	}, LoadLexicon(d, lex)
}

type loginChecker struct {
	*loginLexicon
	pass *detector.Pass
}

func (c *loginChecker) logins() (logins []*Handler) {
	file := c.pass.File
	for _, h := range Handlers(file) {
		name := h.Route
		if h.Style == Exported || h.Route == "/" || h.Route == "handler" || h.Route == "" {
			name = path.Join(path.Base(path.Dir(file.Path)), path.Base(file.Path))
		}
		if h.Function != nil && h.Method != "GET" && h.Layer(&Known().Authenticators) == nil && c.Logins.Within(name) {
			logins = append(logins, h)
		}
	}
	for _, function := range Functions(file) {
		holder := source.Parent(function)
		isHook := function.Kind == tsgo.KindMethodDeclaration && c.Hooks.Match(source.NameOf(function)) ||
			holder.Kind == tsgo.KindPropertyAssignment && c.Hooks.Match(source.NameOf(holder))
		if isHook || holder.Kind == tsgo.KindNewExpression && c.Strategies.Match(source.DottedName(holder.Expression())) {
			logins = append(logins, &Handler{Style: Loose, Site: Site(function), Function: function})
		}
	}
	return logins
}

func (c *loginChecker) testsSecret(code source.Definition) bool {
	return slices.ContainsFunc(Calls(code.File, code.Node), func(call Call) bool {
		if len(call.Arguments()) > 1 && (strings.HasPrefix(call.Last(), "compare") || call.Last() == "verify") {
			if origin, ok := code.File.Origin(call.Callee()); ok && slices.Contains(c.Hashers, origin.Module) {
				return true
			}
		}
		// With one argument and no receiver, it is a test of the password's form.
		return c.Verifiers.Match(call.Name) && (len(call.Arguments()) > 1 || call.Name != call.Last())
	})
}

func (c *loginChecker) isLimited(h *Handler) bool {
	project, file := c.pass.Project, c.pass.File
	return slices.ContainsFunc(h.Layers, c.Limits.Names) || h.LayerReaches(project, file, 1, c.limits) ||
		h.Function != nil && Reaches(project, source.Definition{File: file, Node: h.Function}, callDepth, c.limits)
}

// limits reports whether some code can turn a request down for the sake of a limit.
func (c *loginChecker) limits(code source.Definition) bool {
	file := code.File
	return Has(code.Node, func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindIfStatement {
			return Has(node, Leaves) && c.Limits.Names(node.Expression()) && !Has(node.Expression(), c.isLimitCall)
		}
		if !c.isLimitCall(node) {
			return false
		}
		// `isRateLimited()` passes when false and `limiter.allow()` when true, so either sense is taken unless the name says which.
		call, _ := CallAt(node)
		if words := Words(call.Last()); strings.HasPrefix(words, "is ") && !strings.Contains(words, "within") && !strings.Contains(words, "valid") {
			return Heeded(file, node, false)
		}
		return Heeded(file, node, true) || Heeded(file, node, false) || Enforced(c.pass.Project, file, call)
	})
}

func (c *loginChecker) isLimitCall(node *tsgo.Node) bool {
	call, ok := CallAt(node)
	return ok && c.Limits.Within(call.Name)
}

// isLimitedElsewhere looks for a limit that is mounted over this route, or that stands before this controller or strategy.
func (c *loginChecker) isLimitedElsewhere(h *Handler) bool {
	return slices.ContainsFunc(Mentioning(c.pass, c.Mounted...), func(file *source.File) bool {
		if base := path.Base(file.Path); strings.HasPrefix(base, "middleware.") || strings.HasPrefix(base, "proxy.") {
			return true
		}
		if !strings.Contains(file.Text, "use(") && !strings.Contains(file.Text, "register(") && !strings.Contains(file.Text, "post(") && !strings.Contains(file.Text, "Throttler") {
			return false
		}
		return file.Root() != nil && slices.ContainsFunc(Calls(file, file.Root()), func(call Call) bool { return c.mounts(file, call, h) })
	})
}

func (c *loginChecker) mounts(file *source.File, call Call, h *Handler) bool {
	arguments := call.Arguments()
	if call.Name == "ThrottlerModule.forRoot" || call.Name == "ThrottlerModule.forRootAsync" {
		return h.Style == Decorated
	}
	if !slices.Contains([]string{"use", "register", "post"}, call.Last()) || h.Style == Exported || h.Style == Action ||
		!slices.ContainsFunc(arguments, func(argument *tsgo.Node) bool { return !tsgo.IsFunction(argument) && c.Limits.Names(argument) }) {
		return false
	}
	prefix, hasPrefix := source.StringValue(arguments[0])
	switch {
	case call.Last() == "post":
		return h.Style == Loose && c.Logins.Within(prefix)
	case hasPrefix:
		prefix = strings.Trim(prefix, "/*")
		return prefix == "" || strings.HasSuffix(prefix, "api") || strings.Contains(prefix, "auth") || c.Logins.Within(prefix) ||
			file != c.pass.File && strings.Contains(c.pass.File.Path, strings.TrimSuffix(path.Base(prefix), "s"))
	}
	// A limit on the application covers routers in other files; one in this file counted already if it came first.
	root, _, _ := strings.Cut(Words(call.Name), " ")
	return (file != c.pass.File || h.Style == Loose) && slices.Contains([]string{"app", "server", "fastify"}, root)
}
