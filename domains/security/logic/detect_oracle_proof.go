package logic

import (
	"maps"
	"slices"

	"prevent/engine/code"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// proof asks whether two principals differ on every path to a place. A
// principal that is known to be absent differs from everyone.
type proof struct {
	pair pair
	// hopeful takes a guard whose code cannot be found at its word; unresolved then names it.
	hopeful    bool
	unresolved string
	held       bool
}

// maxCallDepth bounds a proof. Past it nothing more is shown, so the sink is reported.
const maxCallDepth = 4

func (c *oracleChecker) proves(s *sink, p pair, hopeful bool) *proof {
	result := &proof{pair: p, hopeful: hopeful}
	result.held = result.holdsAt(s.frame, s.call.Node)
	return result
}

func (p *proof) holdsAt(f *frame, node *tsgo.Node) bool { return p.in(f).At(f.file.Ref(node, "")) }

// in returns the prover for one frame. It enters helpers itself, to give their parameters roles.
func (p *proof) in(f *frame) code.Prover {
	return code.Prover{Shows: func(_ *code.Unit, fact code.Fact) bool {
		switch fact.Kind {
		case code.Tested:
			return p.testShows(f, fact.Node, fact.Truth)
		case code.Ran:
			return p.asserts(f, fact.Node)
		case code.Looped:
			return fact.Truth && p.holdsAfterLoop(f, fact.Node, fact.Branches[0])
		default:
			return false
		}
	}}
}

// holdsAfterLoop unrolls a loop over a list of principals, or of pairs of them.
func (p *proof) holdsAfterLoop(f *frame, loop *tsgo.Node, facts []code.Fact) bool {
	if loop.Kind != tsgo.KindForOfStatement || loop.Initializer().Kind != tsgo.KindVariableDeclarationList {
		return false
	}
	name := code.Find(loop.Initializer(), func(node *tsgo.Node) bool { return node.Kind == tsgo.KindVariableDeclaration }).Name()
	return slices.ContainsFunc(elements(f, loop.Expression()), func(item *tsgo.Node) bool {
		turn := *f
		turn.labels = map[string]string{}
		maps.Copy(turn.labels, f.labels)
		if name.Kind == tsgo.KindIdentifier {
			turn.labels[code.Words(name.Text())] = f.role(item)
		} else if parts := elements(f, item); len(parts) >= len(name.Elements()) {
			for i, variable := range name.Elements() {
				turn.labels[code.Words(source.NameOf(variable))] = f.role(parts[i])
			}
		}
		return p.in(&turn).ByAny(f.file, facts)
	})
}

// asserts reports whether an expression is a call that returns only where the pair differs.
func (p *proof) asserts(f *frame, expression *tsgo.Node) bool {
	call, _ := code.CallAt(expression)
	arguments := call.Arguments()
	if len(arguments) > 1 && (call.Last() == "notEqual" || call.Last() == "notStrictEqual") {
		return p.isPair(f, arguments[0], arguments[1])
	}
	isStatement := code.User(expression).Kind == tsgo.KindExpressionStatement
	return p.throughCall(f, call, isStatement && f.Guards.Match(call.Name) && !f.file.Known().Predicates.Match(call.Name), "", code.Returns)
}

// throughCall reports whether the pair differs wherever a called function, or a field of its result, comes out as how.
func (p *proof) throughCall(f *frame, call code.Call, meantAsGuard bool, field code.Fields, how code.Outcome) bool {
	if f.depth == maxCallDepth || f.file.Known().Inert.Match(call.Name) || len(call.Arguments()) == 0 && call.Name != call.Last() && !f.Guards.Match(call.Name) {
		return false
	}
	callee := f.file.Runs(call)
	if callee.Node == nil {
		if p.hopeful && meantAsGuard && p.isGiven(f, call) {
			p.unresolved = call.Name
			return true
		}
		return false
	}
	inner := f.enter(callee, call)
	if callee.Unit == f.file && source.EnclosingFunction(callee.Node) != nil {
		inner.labels = f.labels // a closure sees the same variables
	}
	return p.in(inner).OnReturn(callee.With(field), how)
}

// isGiven reports whether a call gets both principals, by themselves or in the object that holds them.
func (p *proof) isGiven(f *frame, call code.Call) bool {
	return !slices.ContainsFunc(p.pair[:], func(role string) bool {
		return !slices.ContainsFunc(call.Arguments(), func(argument *tsgo.Node) bool {
			return code.Has(f.file.Value(argument), func(node *tsgo.Node) bool { return code.IsReference(node) && f.is(node, role) }) ||
				f.is(argument, role) || f.holds(argument, role)
		})
	})
}

// holds reports whether the function reads a principal from a variable's members.
func (f *frame) holds(variable *tsgo.Node, role string) bool {
	if variable.Kind != tsgo.KindIdentifier || f.file.File.Declaration(variable) == nil {
		return false
	}
	return slices.ContainsFunc(f.file.Uses(f.file.File.Declaration(variable)), func(use *tsgo.Node) bool {
		user := source.Parent(use)
		if user.Kind == tsgo.KindVariableDeclaration {
			user = user.Name()
		} else if user.Kind != tsgo.KindPropertyAccessExpression {
			return false
		}
		return code.Has(user, func(node *tsgo.Node) bool { return f.is(node, role) })
	})
}

func (f *frame) is(node *tsgo.Node, role string) bool {
	own := f.role(node)
	return own != "" && (own == role || f.aliases[own] == role || f.aliases[role] == own)
}

func (p *proof) isPair(f *frame, a, b *tsgo.Node) bool {
	return f.is(a, p.pair[0]) && f.is(b, p.pair[1]) || f.is(a, p.pair[1]) && f.is(b, p.pair[0])
}

// testShows reports whether the pair differs wherever a test that the prover does not take apart has the given truth.
func (p *proof) testShows(f *frame, test *tsgo.Node, truth bool) bool {
	if !truth && (f.is(test, p.pair[0]) || f.is(test, p.pair[1])) {
		return true
	}
	left, right, equal, compares := code.Comparison(test)
	switch {
	case test.Operator() == tsgo.KindLessThanToken || compares && right.Kind == tsgo.KindNumericLiteral:
		return equal == truth && p.countsDistinct(f, test.Left(), test.Right())
	case compares:
		return equal != truth && p.isPair(f, left, right)
	case test.Kind == tsgo.KindCallExpression:
		return p.callShows(f, test, truth)
	}
	verdict := f.file.Ref(test, "").ResolvedUpTo(tsgo.KindCallExpression)
	fields := verdict.Fields.Names()
	return len(fields) == 1 && p.fieldShows(f, verdict.Node, fields[0], truth)
}

// countsDistinct recognises `new Set([a, b, c]).size` set against 3.
func (p *proof) countsDistinct(f *frame, size, count *tsgo.Node) bool {
	set, member, ok := source.Member(size)
	if !ok || member != "size" || count.Kind != tsgo.KindNumericLiteral && code.LastName(source.DottedName(count)) != "length" {
		return false
	}
	if set = f.file.Value(set); set.Kind != tsgo.KindNewExpression || len(set.Arguments()) != 1 {
		return false
	}
	members := elements(f, set.Arguments()[0])
	return slices.ContainsFunc(members, func(a *tsgo.Node) bool {
		return slices.ContainsFunc(members, func(b *tsgo.Node) bool { return p.isPair(f, a, b) })
	})
}

func elements(f *frame, list *tsgo.Node) []*tsgo.Node {
	if list = f.file.Value(list); list.Kind == tsgo.KindArrayLiteralExpression {
		return list.Elements()
	}
	return nil
}

func (p *proof) callShows(f *frame, node *tsgo.Node, truth bool) bool {
	call, _ := code.CallAt(node)
	arguments := call.Arguments()
	if object, method, ok := source.Member(node.Expression()); ok && len(arguments) == 1 {
		switch method {
		case "equals":
			return !truth && p.isPair(f, object, arguments[0])
		case "some", "every":
			test := f.file.Ref(arguments[0], "")
			return truth == (method == "every") && tsgo.IsFunction(test.Node) && slices.ContainsFunc(elements(f, object), func(member *tsgo.Node) bool {
				inner := f.enter(test, call)
				inner.arguments, inner.labels = []*tsgo.Node{member}, f.labels
				return p.in(inner).OnReturn(test, code.OutcomeOf(truth))
			})
		case "includes":
			return !truth && slices.ContainsFunc(elements(f, object), func(member *tsgo.Node) bool { return p.isPair(f, member, arguments[0]) })
		}
	}
	_, isAccess := f.file.AccessOf(call)
	return p.throughCall(f, call, !isAccess, "", code.OutcomeOf(truth))
}

// fieldShows follows a verdict such as `{ok: false, reason}` into the function that returned it.
func (p *proof) fieldShows(f *frame, verdict *tsgo.Node, field string, truth bool) bool {
	if verdict = code.Bare(verdict); verdict == nil || verdict.Kind != tsgo.KindCallExpression {
		return false
	}
	call, _ := code.CallAt(verdict)
	return p.throughCall(f, call, f.Guards.Match(call.Name), code.Field(field), code.OutcomeOf(truth))
}
