package logic

import (
	"maps"
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// proof asks whether two principals differ on every path to a place. A
// principal that is known to be absent differs from everyone.
type proof struct {
	project *source.Project
	pair    pair
	// hopeful takes a guard whose code cannot be found at its word; unresolved then names it.
	hopeful    bool
	unresolved string
	held       bool
	steps      int
}

// The limits of a proof. Past them nothing more is shown, so the sink is reported.
const (
	maxCallDepth = 4
	maxSteps     = 200_000
)

func (c *oracleChecker) proof(p pair, hopeful bool) *proof {
	return &proof{project: c.pass.Project, pair: p, hopeful: hopeful}
}

func (c *oracleChecker) proves(s *sink, p pair, hopeful bool) *proof {
	result := c.proof(p, hopeful)
	result.held = result.holdsAt(s.frame, s.call.Node)
	return result
}

func (p *proof) spent() bool {
	p.steps++
	return p.steps > maxSteps
}

// holdsAt looks at the conditions around node and the statements before it.
func (p *proof) holdsAt(f *frame, node *tsgo.Node) bool {
	for ; node.Parent != nil && node != f.function && (!tsgo.IsFunction(node) || isCallback(node)); node = node.Parent {
		parent := node.Parent
		switch parent.Kind {
		case tsgo.KindIfStatement:
			if node != parent.Expression() && p.shows(f, parent.Expression(), node == parent.Then()) {
				return true
			}
		case tsgo.KindConditionalExpression:
			if node != parent.Condition() && p.shows(f, parent.Condition(), node == parent.Then()) {
				return true
			}
		case tsgo.KindBinaryExpression:
			if and, or := connective(parent); node == parent.Right() && (and || or) && p.shows(f, parent.Left(), and) {
				return true
			}
		default:
			if parent.CanHaveStatements() && p.holdsAfterAny(f, parent.Statements()[:max(0, slices.Index(parent.Statements(), node))]) {
				return true
			}
		}
	}
	return false
}

func connective(binary *tsgo.Node) (and, or bool) {
	operator := binary.Operator()
	return operator == tsgo.KindAmpersandAmpersandToken, operator == tsgo.KindBarBarToken
}

func (p *proof) holdsAfterAny(f *frame, statements []*tsgo.Node) bool {
	return slices.ContainsFunc(statements, func(statement *tsgo.Node) bool { return p.holdsAfter(f, statement) })
}

// holdsAfter reports whether the pair differs on every path that comes out of a statement's end.
func (p *proof) holdsAfter(f *frame, statement *tsgo.Node) bool {
	if statement == nil || p.spent() {
		return false
	}
	if Leaves(statement) {
		return true
	}
	switch statement.Kind {
	case tsgo.KindBlock:
		return p.holdsAfterAny(f, statement.Statements())
	case tsgo.KindIfStatement:
		return (p.holdsAfter(f, statement.Then()) || p.shows(f, statement.Expression(), true)) &&
			(p.holdsAfter(f, statement.Else()) || p.shows(f, statement.Expression(), false))
	case tsgo.KindTryStatement:
		return p.holdsAfter(f, statement.TryBlock()) && (statement.CatchBlock() == nil || p.holdsAfter(f, statement.CatchBlock()))
	case tsgo.KindForOfStatement:
		return p.holdsAfterLoop(f, statement)
	case tsgo.KindExpressionStatement:
		return p.asserts(f, statement.Expression())
	case tsgo.KindVariableStatement:
		declarations := statement.Declarations()
		return slices.ContainsFunc(declarations, func(declaration *tsgo.Node) bool { return p.asserts(f, declaration.Initializer()) })
	default:
		return false
	}
}

// holdsAfterLoop unrolls a loop over a list of principals, or of pairs of them.
func (p *proof) holdsAfterLoop(f *frame, loop *tsgo.Node) bool {
	skips := func(node *tsgo.Node) bool {
		return node.Kind == tsgo.KindContinueStatement || node.Kind == tsgo.KindBreakStatement
	}
	if loop.Initializer().Kind != tsgo.KindVariableDeclarationList || Has(loop, skips) {
		return false
	}
	name := Find(loop.Initializer(), func(node *tsgo.Node) bool { return node.Kind == tsgo.KindVariableDeclaration }).Name()
	return slices.ContainsFunc(elements(f, loop.Expression()), func(item *tsgo.Node) bool {
		turn := *f
		turn.labels = map[string]string{}
		maps.Copy(turn.labels, f.labels)
		if name.Kind == tsgo.KindIdentifier {
			turn.labels[Words(name.Text())] = f.role(item)
		} else if parts := elements(f, item); len(parts) >= len(name.Elements()) {
			for i, variable := range name.Elements() {
				turn.labels[Words(source.NameOf(variable))] = f.role(parts[i])
			}
		}
		return p.holdsAfter(&turn, loop.Statement())
	})
}

// asserts reports whether an expression is a call that returns only where the pair differs.
func (p *proof) asserts(f *frame, expression *tsgo.Node) bool {
	if expression = Bare(expression); expression == nil || expression.Kind != tsgo.KindCallExpression {
		return false
	}
	call, _ := CallAt(expression)
	arguments := call.Arguments()
	switch {
	case len(arguments) > 0 && Known().Assertions.Match(call.Name):
		return p.shows(f, arguments[0], true)
	case len(arguments) > 1 && (call.Last() == "notEqual" || call.Last() == "notStrictEqual"):
		return p.isPair(f, arguments[0], arguments[1])
	}
	isStatement := User(expression).Kind == tsgo.KindExpressionStatement
	return p.throughCall(f, call, isStatement && f.Guards.Match(call.Name) && !Known().Predicates.Match(call.Name),
		func(*frame, *tsgo.Node) bool { return false })
}

// throughCall reports whether the pair differs at each way out of a called function that spared does not account for.
func (p *proof) throughCall(f *frame, call Call, meantAsGuard bool, spared func(inner *frame, result *tsgo.Node) bool) bool {
	if f.depth == maxCallDepth || Known().Inert.Match(call.Name) || len(call.Arguments()) == 0 && call.Name != call.Last() && !f.Guards.Match(call.Name) {
		return false
	}
	callee, ok := Callee(p.project, f.file, call)
	if !ok {
		if p.hopeful && meantAsGuard && p.isGiven(f, call) {
			p.unresolved = call.Name
			return true
		}
		return false
	}
	inner := f.enter(callee, call)
	if callee.File == f.file && source.EnclosingFunction(callee.Node) != nil {
		inner.labels = f.labels // a closure sees the same variables
	}
	return p.holdsOnReturn(inner, spared)
}

func (p *proof) holdsOnReturn(inner *frame, spared func(inner *frame, result *tsgo.Node) bool) bool {
	for _, exit := range Returns(inner.function) {
		if !spared(inner, exit.Value) && !p.holdsAt(inner, exit.At) {
			return false
		}
	}
	body := inner.function.Body()
	return body.Kind != tsgo.KindBlock || spared(inner, nil) || p.holdsAfter(inner, body)
}

// isGiven reports whether a call gets both principals, by themselves or in the object that holds them.
func (p *proof) isGiven(f *frame, call Call) bool {
	return !slices.ContainsFunc(p.pair[:], func(role string) bool {
		return !slices.ContainsFunc(call.Arguments(), func(argument *tsgo.Node) bool {
			return Has(f.file.Value(argument), func(node *tsgo.Node) bool { return IsReference(node) && f.is(node, role) }) ||
				f.is(argument, role) || f.holds(argument, role)
		})
	})
}

// holds reports whether the function reads a principal from a variable's members.
func (f *frame) holds(variable *tsgo.Node, role string) bool {
	if variable.Kind != tsgo.KindIdentifier || f.file.Declaration(variable) == nil {
		return false
	}
	return slices.ContainsFunc(Uses(f.file, f.file.Declaration(variable)), func(use *tsgo.Node) bool {
		user := source.Parent(use)
		if user.Kind == tsgo.KindVariableDeclaration {
			user = user.Name()
		} else if user.Kind != tsgo.KindPropertyAccessExpression {
			return false
		}
		return Has(user, func(node *tsgo.Node) bool { return f.is(node, role) })
	})
}

func (f *frame) is(node *tsgo.Node, role string) bool {
	own := f.role(node)
	return own != "" && (own == role || f.aliases[own] == role || f.aliases[role] == own)
}

func (p *proof) isPair(f *frame, a, b *tsgo.Node) bool {
	return f.is(a, p.pair[0]) && f.is(b, p.pair[1]) || f.is(a, p.pair[1]) && f.is(b, p.pair[0])
}

// shows reports whether the pair differs wherever a condition has the given truth.
func (p *proof) shows(f *frame, condition *tsgo.Node, truth bool) bool {
	if value, constant := Truthiness(condition); constant {
		return value != truth // it never has
	}
	if condition = Bare(condition); p.spent() {
		return false
	}
	if !truth && (f.is(condition, p.pair[0]) || f.is(condition, p.pair[1])) {
		return true
	}
	switch condition.Kind {
	case tsgo.KindPrefixUnaryExpression:
		return condition.Operator() == tsgo.KindExclamationToken && p.shows(f, condition.Operand(), !truth)
	case tsgo.KindBinaryExpression:
		return p.binaryShows(f, condition, truth)
	case tsgo.KindConditionalExpression:
		return (p.shows(f, condition.Condition(), true) || p.shows(f, condition.Then(), truth)) &&
			(p.shows(f, condition.Condition(), false) || p.shows(f, condition.Else(), truth))
	case tsgo.KindCallExpression:
		return p.callShows(f, condition, truth)
	case tsgo.KindIdentifier:
		if value := f.file.Value(condition); value != condition {
			return p.shows(f, value, truth)
		}
		if declaration := f.file.Declaration(condition); declaration != nil {
			whole, keys := Destructured(declaration)
			return len(keys) == 1 && p.fieldShows(f, whole.Initializer(), keys[0], truth)
		}
		return false
	default:
		object, field, ok := source.Member(condition)
		return ok && p.fieldShows(f, f.file.Value(object), field, truth)
	}
}

func (p *proof) binaryShows(f *frame, condition *tsgo.Node, truth bool) bool {
	if and, or := connective(condition); and || or {
		if and == truth { // both sides have that truth
			return p.shows(f, condition.Left(), truth) || p.shows(f, condition.Right(), truth)
		}
		return p.shows(f, condition.Left(), truth) && p.shows(f, condition.Right(), truth)
	}
	left, right, equal, ok := Comparison(condition)
	if operator := condition.Operator(); operator == tsgo.KindLessThanToken || ok && right.Kind == tsgo.KindNumericLiteral {
		return equal == truth && p.countsDistinct(f, condition.Left(), condition.Right())
	}
	if !ok {
		return false
	}
	if value, constant := Truthiness(right); constant {
		_, isText := source.StringValue(right)
		return (equal == truth || !isText) && p.shows(f, left, value == (equal == truth))
	}
	return equal != truth && p.isPair(f, left, right)
}

// countsDistinct recognises `new Set([a, b, c]).size` set against 3.
func (p *proof) countsDistinct(f *frame, size, count *tsgo.Node) bool {
	set, member, ok := source.Member(size)
	if !ok || member != "size" || count.Kind != tsgo.KindNumericLiteral && LastName(source.DottedName(count)) != "length" {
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
	call, _ := CallAt(node)
	arguments := call.Arguments()
	if object, method, ok := source.Member(node.Expression()); ok && len(arguments) == 1 {
		switch method {
		case "equals":
			return !truth && p.isPair(f, object, arguments[0])
		case "some", "every":
			test := source.Definition{File: f.file, Node: arguments[0]}
			return truth == (method == "every") && tsgo.IsFunction(test.Node) && slices.ContainsFunc(elements(f, object), func(member *tsgo.Node) bool {
				inner := f.enter(test, call)
				inner.arguments, inner.labels = []*tsgo.Node{member}, f.labels
				return p.holdsOnReturn(inner, func(inner *frame, result *tsgo.Node) bool { return p.shows(inner, result, truth) })
			})
		case "includes":
			return !truth && slices.ContainsFunc(elements(f, object), func(member *tsgo.Node) bool { return p.isPair(f, member, arguments[0]) })
		}
	}
	if call.Name == "Boolean" && len(arguments) == 1 {
		return p.shows(f, arguments[0], truth)
	}
	_, isAccess := AccessOf(f.file, call)
	return p.throughCall(f, call, !isAccess, func(inner *frame, result *tsgo.Node) bool { return p.shows(inner, result, truth) })
}

// fieldShows follows a verdict such as `{ok: false, reason}` into the function that returned it.
func (p *proof) fieldShows(f *frame, verdict *tsgo.Node, field string, truth bool) bool {
	if verdict = Bare(verdict); verdict == nil || verdict.Kind != tsgo.KindCallExpression {
		return false
	}
	call, _ := CallAt(verdict)
	return p.throughCall(f, call, f.Guards.Match(call.Name), func(inner *frame, result *tsgo.Node) bool {
		result = source.Unwrap(result)
		return (result == nil || result.Kind == tsgo.KindObjectLiteralExpression) && p.shows(inner, Property(result, field), truth)
	})
}
