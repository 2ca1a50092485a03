package code

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// Leaves reports whether control never goes on to the statement after this one.
func (u *Unit) Leaves(statement *tsgo.Node) bool { return u.leaves(statement, true) }

// LeavesFunction is Leaves without `break` and `continue`.
func (u *Unit) LeavesFunction(statement *tsgo.Node) bool { return u.leaves(statement, false) }

func (u *Unit) leaves(statement *tsgo.Node, byJump bool) bool {
	if statement == nil {
		return false
	}
	switch statement.Kind {
	case tsgo.KindReturnStatement, tsgo.KindThrowStatement:
		return true
	case tsgo.KindBreakStatement, tsgo.KindContinueStatement:
		return byJump
	case tsgo.KindBlock:
		// From the end, since most blocks that leave do so there, and then no callee is read.
		for _, inner := range slices.Backward(statement.Statements()) {
			if u.leaves(inner, byJump) {
				return true
			}
		}
	case tsgo.KindIfStatement:
		return statement.Else() != nil && u.leaves(statement.Then(), byJump) && u.leaves(statement.Else(), byJump)
	case tsgo.KindTryStatement:
		return u.leaves(statement.TryBlock(), byJump) && (statement.CatchBlock() == nil || u.leaves(statement.CatchBlock(), byJump))
	case tsgo.KindExpressionStatement:
		call := Bare(statement.Expression())
		return call != nil && call.Kind == tsgo.KindCallExpression && u.NeverReturns(call)
	}
	return false
}

// NeverReturns reports whether a call always throws or ends the program.
func (u *Unit) NeverReturns(call *tsgo.Node) bool {
	m, listed := u.Find(setExits, call)
	if listed && !m.Entry.Weak {
		return true
	}
	// A callee is read only where its call ends a branch, since that may mean reading another file.
	statement := User(call)
	if block := statement.Parent; !listed && block != nil && block.CanHaveStatements() && block.Statements()[len(block.Statements())-1] != statement {
		return false
	}
	callee := u.Callee(call)
	if callee.Node == nil {
		return listed
	}
	return callee.alwaysThrows() && (!IsAsync(callee.Node) || IsAwaited(call))
}

func (r Ref) alwaysThrows() bool {
	return Remember(r.Model, &r.throwers, r.Node, func() bool {
		if result := r.Node.Type(); result != nil && result.Kind == tsgo.KindNeverKeyword {
			return true
		}
		if body := r.Node.Body(); body.Kind != tsgo.KindBlock {
			return Bare(body).Kind == tsgo.KindCallExpression && r.NeverReturns(Bare(body))
		}
		return len(ReturnsOf(r.Node)) == 0 && r.LeavesFunction(r.Node.Body())
	})
}

// isCaught reports whether what node throws is swallowed in its own function, which then goes on as if nothing had happened.
func (u *Unit) isCaught(node *tsgo.Node) bool { return u.Catcher(node) != nil }

// Catcher returns the `try` or the call of `catch` for which isCaught holds, or nil.
func (u *Unit) Catcher(node *tsgo.Node) *tsgo.Node {
	if call := chained(node, "catch"); call != nil && len(call.Arguments()) == 1 && tsgo.IsFunction(Bare(call.Arguments()[0])) {
		if HasKind(call.Arguments()[0], tsgo.KindThrowStatement) || u.Ref(Bare(call.Arguments()[0]), "").alwaysThrows() {
			return nil
		}
		return call
	}
	for ; node.Parent != nil && !tsgo.IsFunction(node); node = node.Parent {
		if try := node.Parent; try.Kind == tsgo.KindTryStatement && node == try.TryBlock() && try.CatchBlock() != nil {
			if u.MayLeave(try.CatchBlock()) {
				return nil
			}
			return try
		}
	}
	return nil
}

// isExit is Leaves for a search: it holds for the statement that leaves, and not for those around it.
func (u *Unit) isExit(node *tsgo.Node) bool {
	return node.Kind != tsgo.KindBlock && node.Kind != tsgo.KindIfStatement && node.Kind != tsgo.KindTryStatement && u.Leaves(node)
}

// MayLeave reports whether some statement within node leaves.
func (u *Unit) MayLeave(node *tsgo.Node) bool { return Has(node, u.isExit) }
