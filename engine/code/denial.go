package code

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/plumbing/lazy"
	"prevent/engine/source"
)

// guardDepth is how many calls below a layer or a check a denial is looked for.
const guardDepth = 2

// denial is one way in which code turns a caller away for who it is: the calls that lead there, then its mark.
type denial []Ref

type denialKey struct {
	node  *tsgo.Node
	depth int
}

// Denies reports whether a function, or what it calls, can turn a caller away for who it is.
func (r Ref) Denies() bool {
	type question struct{}
	if r.Node == nil {
		return false
	}
	denies, err := Shared(r.With(""), question{}, func(r Ref) bool { return len(r.denialsWithin(guardDepth)) > 0 })
	r.GiveUpOn(err)
	return denies
}

func (r Ref) denialsWithin(depth int) []denial {
	const maxDenials = 32
	return Remember(r.Model, &r.denials, denialKey{r.Node, depth}, func() (found []denial) {
		known := r.Known()
		// Code that knows of no caller may forbid something too, as a demo does.
		if marks := r.marksOfDenial(r.Node); len(marks) > 0 && (depth < guardDepth && !HasKind(r.Node, tsgo.KindIfStatement) || r.namesCaller(r.Node)) {
			for _, mark := range marks {
				found = append(found, denial{r.Ref(mark, "")})
			}
		}
		for _, call := range r.Calls(r.Node) {
			if depth == 0 || len(found) >= maxDenials || call.Node.Kind != tsgo.KindCallExpression || known.Inert.Match(call.Name) {
				continue
			}
			if !known.namesGuard(call.Name) && !r.IsIn(SetCheckers, call.Node) && !r.isHandedRequest(call) {
				continue
			}
			if callee := r.Runs(call); callee.Node != nil && !r.isCaught(call.Node) {
				for _, below := range callee.denialsWithin(depth - 1) {
					found = append(found, append(denial{r.Ref(call.Node, "")}, below...))
				}
			}
		}
		return found
	})
}

func (v *Vocabulary) namesGuard(name string) bool {
	return MatchAny(name, &v.Authenticators, &v.Authorizers, &v.Sessions) && !v.Tools.Match(name)
}

// namesCaller reports whether some code speaks of who is asking, or of what proves it.
func (u *Unit) namesCaller(root *tsgo.Node) bool {
	known := u.Known()
	return Has(root, func(node *tsgo.Node) bool {
		return (node.Kind == tsgo.KindIdentifier || node.Kind == tsgo.KindStringLiteral) && (node.Text() == "401" ||
			MatchAny(node.Text(), &known.Callers, &known.Credentials) || known.namesGuard(node.Text()))
	})
}

// isHandedRequest also holds for a middleware's own argument, whatever its name, as in `handle(input)`.
func (u *Unit) isHandedRequest(call Call) bool {
	known := u.Known()
	return slices.ContainsFunc(call.Arguments(), func(argument *tsgo.Node) bool {
		if argument.Kind == tsgo.KindObjectLiteralExpression {
			return slices.ContainsFunc(argument.Properties(), func(p *tsgo.Node) bool { return MatchAny(source.NameOf(p), &known.Requests, &known.Callers) })
		}
		return tsgo.IsFunction(argument) || MatchAny(source.DottedName(argument), &known.Requests, &known.Callers) ||
			argument.Kind == tsgo.KindIdentifier && User(call.Node).Kind == tsgo.KindReturnStatement && u.isFirstParameter(argument)
	})
}

func (u *Unit) isFirstParameter(name *tsgo.Node) bool {
	declaration := u.File.Declaration(name)
	return declaration != nil && declaration.Kind == tsgo.KindParameter && IndexOf(declaration) == 0
}

// marksOfDenial finds the signs of a refusal for want of identity or rights: its status, the name of its error, or a redirect to the sign-in.
func (u *Unit) marksOfDenial(root *tsgo.Node) []*tsgo.Node {
	known := source.Derived(u.File, func(*source.File) *denialMarks { return &denialMarks{} })
	return known.Get(markedCode{root, u.Knowledge}, func() []*tsgo.Node { return u.findMarks(root) })
}

// denialMarks stay with their file, as every route asks about the same middleware.
type denialMarks = lazy.Map[markedCode, []*tsgo.Node]

type markedCode struct {
	root  *tsgo.Node
	words *Knowledge
}

func (u *Unit) findMarks(root *tsgo.Node) (marks []*tsgo.Node) {
	const maxMessage = 80
	known := u.Known()
	source.Walk(root, func(node *tsgo.Node) bool {
		is := false
		switch node.Kind {
		case tsgo.KindNumericLiteral:
			is = node.Text() == "401" || node.Text() == "403"
		case tsgo.KindIdentifier:
			is = known.Denials.Match(node.Text()) && !isDeclared(node) && !IsAssignment(node.Parent)
		case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindTemplateHead, tsgo.KindTemplateTail:
			text := node.Text()
			is = len(text) < maxMessage && (known.Denials.Match(strings.ReplaceAll(text, ".", " ")) || u.leadsToSignIn(node))
		}
		if is && !isCompared(node) {
			marks = append(marks, node)
		}
		return !tsgo.IsType(node) && (node.Kind != tsgo.KindCatchClause || node.Parent.TryBlock() == nil || u.namesCaller(node.Parent.TryBlock()))
	})
	return marks
}

// leadsToSignIn holds for the path in `redirect("/login")` and in `new URL("/login", base)`.
func (u *Unit) leadsToSignIn(text *tsgo.Node) bool {
	path, _, _ := strings.Cut(text.Text(), "?")
	if !strings.HasPrefix(path, "/") || !u.Known().Logins.Within(path) {
		return false
	}
	user := text.Parent
	for !IsCall(user) && !IsAssignment(user) && user.Parent != nil && !tsgo.IsStatement(user) {
		user = user.Parent
	}
	return IsAssignment(user) || IsCall(user) && !IsElement(user) && u.Known().Redirects.Match(source.DottedName(user.Expression()))
}

func isCompared(node *tsgo.Node) bool {
	parent := source.Parent(node)
	if parent.Kind == tsgo.KindPropertyAccessExpression {
		parent = source.Parent(parent)
	}
	_, compares := Equality(parent)
	return compares || parent.Operator() == tsgo.KindInstanceOfKeyword || parent.Kind == tsgo.KindCaseClause
}

func isDeclared(name *tsgo.Node) bool {
	return name.Parent.Name() == name && name.Parent.Kind != tsgo.KindPropertyAccessExpression
}

// deniesAt is Denies for middleware that runs for many routes, and may tell them apart by their paths and methods.
func (r Ref) deniesAt(method, path string) bool {
	otherRoute := Prover{Shows: func(u *Unit, fact Fact) bool {
		truth, known := u.truthAt(fact, method, path)
		return known && truth != fact.Truth
	}}
	return slices.ContainsFunc(r.denialsWithin(guardDepth), func(way denial) bool { return !slices.ContainsFunc(way, otherRoute.At) })
}

// truthAt works out a test of the request's method or path for one route.
func (u *Unit) truthAt(fact Fact, method, path string) (truth, known bool) {
	if fact.Kind != Tested {
		return false, false
	}
	isPath := func(node *tsgo.Node) bool {
		return !strings.Contains(path, UnknownText) && strings.HasPrefix(path, "/") && u.Known().Addresses.Match(u.Ref(node, "").Resolved(true).Key())
	}
	among := func(values *tsgo.Node, fits func(path, text string) bool) (truth, known bool) {
		for _, text := range pathsOf(u.Ref(values, "")) {
			if text = strings.TrimPrefix(text, UnknownText); !strings.HasPrefix(text, "/") || strings.Contains(text, UnknownText) { // it may start with a base
				return false, false
			}
			truth = truth || fits(path, text)
		}
		return truth, true
	}
	isMethod := func(node *tsgo.Node) bool { return LastName(source.DottedName(node)) == "method" }
	hasMethod := method != "" && method != "ALL"
	same := func(path, text string) bool { return path == text }
	if left, right, equal, ok := Comparison(fact.Node); ok {
		if text, isText := source.StringValue(right); isText && isMethod(left) {
			return (text == method) == equal, hasMethod
		}
		truth, known = among(right, same)
		return truth == equal, known && isPath(left)
	}
	if fact.Node.Kind != tsgo.KindCallExpression || len(fact.Node.Arguments()) != 1 {
		return false, false
	}
	switch receiver, name := MethodOf(fact.Node); {
	case name == "startsWith" && isPath(receiver):
		return among(fact.Node.Arguments()[0], strings.HasPrefix)
	case name == "includes" && isMethod(fact.Node.Arguments()[0]):
		methods := pathsOf(u.Ref(receiver, ""))
		return slices.Contains(methods, method), hasMethod && !slices.Contains(methods, UnknownText)
	case name == "includes" && isPath(fact.Node.Arguments()[0]):
		return among(receiver, same)
	case name == "some" && Has(fact.Node.Arguments()[0], func(node *tsgo.Node) bool {
		return IsName(node, "startsWith") && IsMember(node.Parent) && isPath(node.Parent.Expression())
	}):
		return among(receiver, strings.HasPrefix)
	}
	return false, false
}
