package code

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Refuses reports whether a branch turns the request down at once.
func (u *Unit) Refuses(branch *tsgo.Node) bool {
	if branch != nil && branch.Kind == tsgo.KindBlock && len(branch.Statements()) > 0 {
		branch = branch.Statements()[len(branch.Statements())-1]
	}
	return branch != nil && u.Leaves(branch) && Has(branch, func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindThrowStatement:
			return true
		case tsgo.KindNumericLiteral:
			return len(node.Text()) == 3 && node.Text()[0] == '4'
		case tsgo.KindCallExpression:
			return u.Known().Refusals.Match(source.DottedName(node))
		default:
			return false
		}
	})
}

// Heeded reports whether the code acts on a test that passes when its value is
// pass. It is false for a result that is dropped, a failure that only logs, and
// a test that refuses those who pass it.
func (u *Unit) Heeded(test *tsgo.Node, pass bool) bool { return u.heeded(test, pass, 0) }

func (u *Unit) heeded(test *tsgo.Node, pass bool, depth int) bool {
	const maxDepth = 12
	user := User(test)
	if depth > maxDepth {
		return true
	}
	switch user.Kind {
	case tsgo.KindExpressionStatement, tsgo.KindVoidExpression:
		return false
	case tsgo.KindPrefixUnaryExpression:
		return u.heeded(user, !pass, depth+1)
	case tsgo.KindBinaryExpression:
		if _, right, equal, ok := Comparison(user); ok {
			truth, known := Truthiness(right)
			return !known || u.heeded(user, pass == (truth == equal), depth+1)
		}
		return tsgo.IsAssignmentOperator(user.Operator()) || u.heeded(user, pass, depth+1)
	case tsgo.KindVariableDeclaration:
		return user.Name().Kind != tsgo.KindIdentifier || slices.ContainsFunc(u.Uses(user), func(use *tsgo.Node) bool {
			return u.heeded(use, pass, depth+1)
		})
	case tsgo.KindIfStatement:
		passed, failed := user.Then(), user.Else()
		if !pass {
			passed, failed = failed, passed
		}
		return (!u.Refuses(passed) || u.Refuses(failed)) && (u.MayLeave(failed) || Has(passed, u.doesWork))
	case tsgo.KindCallExpression:
		return !u.Known().Inert.Match(source.DottedName(user))
	default:
		return true
	}
}

func (u *Unit) doesWork(node *tsgo.Node) bool {
	call, isCall := CallAt(node)
	return u.isExit(node) || IsAssignment(node) ||
		isCall && (!u.Known().Inert.Match(call.Name) || u.Known().Responses.Within(call.Name))
}

// Enforced reports whether a call of a guard can stop the request: its answer is heeded, or it throws and is not caught and ignored.
func (u *Unit) Enforced(call Call) bool {
	if user := source.Parent(call.Node).Kind; (user == tsgo.KindExpressionStatement || user == tsgo.KindPrefixUnaryExpression || user == tsgo.KindIfStatement) && u.IsPending(call.Node) {
		return false
	}
	if u.Known().Predicates.Match(call.Name) && (User(call.Node).Kind != tsgo.KindExpressionStatement || !u.Runs(call).Denies()) {
		return u.Heeded(call.Node, !u.Known().Denials.Match(call.Name))
	}
	if user := User(call.Node); user.Kind == tsgo.KindPrefixUnaryExpression {
		return u.Heeded(call.Node, true)
	} else if user.Kind == tsgo.KindVariableDeclaration && u.Heeded(call.Node, true) {
		return true
	}
	if callee := u.Runs(call); callee.Node != nil && u.answersOnly(callee.Node) {
		return u.Heeded(call.Node, true)
	}
	return !u.isCaught(call.Node) || isFollowedInTry(call.Node)
}

// Heeds reports whether the code r acts on a check, wherever in it that stands: a call for which isCheck
// holds, or a comparison that passes where its sides are equal. compares is tried with each side as the value.
func (r Ref) Heeds(compares func(value, with *tsgo.Node) bool, isCheck func(Call) bool) bool {
	return Has(r.Node, func(node *tsgo.Node) bool {
		if left, right, equal, ok := Comparison(node); ok {
			return (compares(left, right) || compares(right, left)) && r.Heeded(node, equal)
		}
		call, ok := CallAt(node)
		return ok && isCheck(call) && r.Enforced(call)
	})
}

// answersOnly recognises a function that returns a verdict and never throws one.
func (u *Unit) answersOnly(function *tsgo.Node) bool {
	isVerdict := func(node *tsgo.Node) bool {
		if node = Bare(node); node == nil {
			return false
		}
		_, _, _, compares := Comparison(node)
		return compares || node.Kind == tsgo.KindFalseKeyword || node.Kind == tsgo.KindCallExpression && u.Known().Predicates.Match(source.DottedName(node))
	}
	return !HasKind(function, tsgo.KindThrowStatement) &&
		slices.ContainsFunc(ReturnsOf(function), func(exit *tsgo.Node) bool { return isVerdict(Returned(exit)) })
}

// isFollowedInTry holds for a call whose throw skips more of its `try`, which is where the work then is.
func isFollowedInTry(call *tsgo.Node) bool {
	for node := call; !tsgo.IsFunction(node) && node.Parent != nil; node = node.Parent {
		if node.Parent.Kind == tsgo.KindTryStatement && node == node.Parent.TryBlock() {
			return len(node.Statements()) > 1 && chained(call, "catch") == nil
		}
	}
	return false
}
