package logic

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Comparison splits `a === b`, `a != b` and their kin. equal is what the expression says when it is true.
func Comparison(node *tsgo.Node) (left, right *tsgo.Node, equal, ok bool) {
	if node.Kind != tsgo.KindBinaryExpression {
		return nil, nil, false, false
	}
	switch node.Operator() {
	case tsgo.KindEqualsEqualsEqualsToken, tsgo.KindEqualsEqualsToken:
		return Bare(node.Left()), Bare(node.Right()), true, true
	case tsgo.KindExclamationEqualsEqualsToken, tsgo.KindExclamationEqualsToken:
		return Bare(node.Left()), Bare(node.Right()), false, true
	default:
		return nil, nil, false, false
	}
}

// Truthiness says how a literal reads as a condition.
func Truthiness(node *tsgo.Node) (truth, known bool) {
	switch node = source.Unwrap(node); {
	case node == nil, node.Kind == tsgo.KindFalseKeyword, node.Kind == tsgo.KindNullKeyword,
		node.Kind == tsgo.KindIdentifier && node.Text() == "undefined":
		return false, true
	case node.Kind == tsgo.KindTrueKeyword, node.Kind == tsgo.KindObjectLiteralExpression, node.Kind == tsgo.KindNewExpression:
		return true, true
	}
	text, ok := source.StringValue(node)
	return text != "", ok
}

// Leaves reports whether a statement, by itself, ends the path through it.
func Leaves(statement *tsgo.Node) bool {
	switch statement.Kind {
	case tsgo.KindReturnStatement, tsgo.KindThrowStatement, tsgo.KindContinueStatement, tsgo.KindBreakStatement:
		return true
	case tsgo.KindExpressionStatement:
		call, ok := CallAt(Bare(statement.Expression()))
		return ok && Known().Exits.Match(call.Name) && (call.Name == call.Last() || call.Last() != "redirect")
	default:
		return false
	}
}

// Refuses reports whether a branch turns the request down at once.
func Refuses(branch *tsgo.Node) bool {
	if branch != nil && branch.Kind == tsgo.KindBlock && len(branch.Statements()) > 0 {
		branch = branch.Statements()[len(branch.Statements())-1]
	}
	return branch != nil && Leaves(branch) && Has(branch, func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindThrowStatement:
			return true
		case tsgo.KindNumericLiteral:
			return len(node.Text()) == 3 && node.Text()[0] == '4'
		case tsgo.KindCallExpression:
			return Known().Refusals.Match(source.DottedName(node))
		default:
			return false
		}
	})
}

// Heeded reports whether the code acts on a test that passes when its value is
// pass. It is false for a result that is dropped, a failure that only logs, and
// a test that refuses those who pass it.
func Heeded(file *source.File, test *tsgo.Node, pass bool) bool { return heeded(file, test, pass, 0) }

func heeded(file *source.File, test *tsgo.Node, pass bool, depth int) bool {
	const maxDepth = 12
	user := User(test)
	if depth > maxDepth {
		return true
	}
	switch user.Kind {
	case tsgo.KindExpressionStatement, tsgo.KindVoidExpression:
		return false
	case tsgo.KindPrefixUnaryExpression:
		return heeded(file, user, !pass, depth+1)
	case tsgo.KindBinaryExpression:
		if _, right, equal, ok := Comparison(user); ok {
			truth, known := Truthiness(right)
			return !known || heeded(file, user, pass == (truth == equal), depth+1)
		}
		return tsgo.IsAssignmentOperator(user.Operator()) || heeded(file, user, pass, depth+1)
	case tsgo.KindVariableDeclaration:
		return user.Name().Kind != tsgo.KindIdentifier || slices.ContainsFunc(Uses(file, user), func(use *tsgo.Node) bool {
			return heeded(file, use, pass, depth+1)
		})
	case tsgo.KindIfStatement:
		passed, failed := user.Then(), user.Else()
		if !pass {
			passed, failed = failed, passed
		}
		return (!Refuses(passed) || Refuses(failed)) && (Has(failed, Leaves) || Has(passed, doesWork))
	case tsgo.KindCallExpression:
		return !Known().Inert.Match(source.DottedName(user))
	default:
		return true
	}
}

func doesWork(node *tsgo.Node) bool {
	call, isCall := CallAt(node)
	return Leaves(node) || node.Kind == tsgo.KindBinaryExpression && tsgo.IsAssignmentOperator(node.Operator()) ||
		isCall && (!Known().Inert.Match(call.Name) || Known().Responses.Within(call.Name))
}

// Uses returns the places that read a variable.
func Uses(file *source.File, declaration *tsgo.Node) (uses []*tsgo.Node) {
	scope, name := source.EnclosingFunction(declaration), source.NameOf(declaration)
	if scope == nil {
		scope = file.Root()
	}
	source.Walk(scope, func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindIdentifier && node.Text() == name && IsVariable(node) && file.Declaration(node) == declaration {
			uses = append(uses, node)
		}
		return true
	})
	return uses
}

// Enforced reports whether a call of a guard can stop the request: its answer is heeded, or it throws and is not caught and ignored.
func Enforced(project *source.Project, file *source.File, call Call) bool {
	if Known().Predicates.Match(call.Name) {
		return Heeded(file, call.Node, true)
	}
	if user := User(call.Node); user.Kind == tsgo.KindPrefixUnaryExpression {
		return Heeded(file, call.Node, true)
	} else if user.Kind == tsgo.KindVariableDeclaration && Heeded(file, call.Node, true) {
		return true
	}
	if callee, ok := Callee(project, file, call); ok && answersOnly(callee.Node) {
		return Heeded(file, call.Node, true)
	}
	return !swallowed(call.Node)
}

// answersOnly recognises a function that returns a verdict and never throws one.
func answersOnly(function *tsgo.Node) bool {
	isVerdict := func(node *tsgo.Node) bool {
		if node = Bare(node); node == nil {
			return false
		}
		_, _, _, compares := Comparison(node)
		return compares || node.Kind == tsgo.KindFalseKeyword || node.Kind == tsgo.KindCallExpression && Known().Predicates.Match(source.DottedName(node))
	}
	return !Has(function, func(node *tsgo.Node) bool { return node.Kind == tsgo.KindThrowStatement }) &&
		slices.ContainsFunc(Returns(function), func(exit Return) bool { return isVerdict(exit.Value) })
}

// swallowed reports whether what a call throws is caught by a `try` of its own, after which the code goes on.
func swallowed(call *tsgo.Node) bool {
	for node := call; !tsgo.IsFunction(node) && node.Parent != nil; node = node.Parent {
		if node.Parent.Kind != tsgo.KindTryStatement {
			continue
		}
		if node == node.Parent.TryBlock() && node.Parent.CatchBlock() != nil && !Has(node.Parent.CatchBlock(), doesWork) && len(node.Statements()) == 1 {
			return true
		}
	}
	return false
}

// Return is one way out of a function. Value is nil for a bare `return`.
type Return struct{ At, Value *tsgo.Node }

// Returns lists a function's own return statements, or its body if that is an expression.
func Returns(function *tsgo.Node) (returns []Return) {
	if body := function.Body(); body.Kind != tsgo.KindBlock {
		return []Return{{body, body}}
	}
	source.Walk(function.Body(), func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindReturnStatement {
			returns = append(returns, Return{node, node.Expression()})
		}
		return !tsgo.IsFunction(node)
	})
	return returns
}
