package code

import (
	"cmp"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// ownChecks finds the guards in the handler, before its first write.
func (r *Route) ownChecks() []Guard {
	return Remember(r.Site.Model, &r.checksMade, struct{}{}, r.findOwnChecks)
}

func (r *Route) findOwnChecks() (guards []Guard) {
	handler := r.Handler()
	if handler.Node == nil {
		return nil
	}
	end := handler.Node.End()
	for _, access := range handler.Accesses(handler.Node) {
		if access.Verb != Read && MethodBranch(access.Node) == nil && !slices.ContainsFunc(access.Call.Arguments(), tsgo.IsFunction) {
			end = min(end, access.Node.End())
		}
	}
	source.Walk(handler.Node.Body(), func(node *tsgo.Node) bool {
		if node.Pos() >= end || node.Kind == tsgo.KindCatchClause {
			return false
		}
		if node.Kind == tsgo.KindIfStatement {
			if name, authorizes := r.refusalAt(node); name != "" {
				guards = append(guards, Guard{name, handler.Ref(node.Condition(), ""), authorizes})
			}
		} else if call, ok := CallAt(node); ok && node.Kind == tsgo.KindCallExpression && r.checks(call) {
			guards = append(guards, r.guardAt(call))
		}
		return true
	})
	return guards
}

func (r *Route) guardAt(call Call) Guard {
	u := r.handler.Unit
	authorizes := u.Known().Authorizers.Match(call.Name) || !u.Known().namesGuard(call.Name) && u.Runs(call).namesPermission()
	return Guard{strings.TrimPrefix(call.Name, "this."), u.Ref(call.Node, ""), authorizes}
}

// checksBelow finds a guard in the functions that do the handler's work. With authorizing, it must be one that asks what the caller may do.
func (r *Route) checksBelow(authorizing bool) []Guard {
	handler := r.Handler()
	if handler.Node == nil {
		return nil
	}
	for _, call := range handler.Calls(handler.Node) {
		if call.Node.Kind != tsgo.KindCallExpression || MatchAny(call.Name, &handler.Known().Inert, &handler.Known().Limits) || authorizing && !r.handsOnCaller(call) {
			continue
		}
		callee := handler.Runs(call)
		if callee.Denies() && !handler.IsPending(call.Node) && (!handler.isCaught(call.Node) || isFollowedInTry(call.Node)) && !handler.Known().namesGuard(call.Name) {
			if guard := r.guardAt(call); guard.Authorizes || !authorizing {
				return []Guard{guard}
			}
		}
	}
	return nil
}

// handsOnCaller reports whether a call is told who is asking, or is given the request.
func (r *Route) handsOnCaller(call Call) bool {
	return slices.ContainsFunc(call.Arguments(), func(argument *tsgo.Node) bool {
		return !tsgo.IsFunction(argument) && r.handler.Fed(argument, func(node *tsgo.Node) bool { return IsReference(node) && r.Origin(node).Party >= Server })
	})
}

// checks reports whether a call in the handler is a guard by itself.
func (r *Route) checks(call Call) bool {
	u, known := r.handler.Unit, r.handler.Known()
	if u.declaredGuard(call.Name) != nil {
		return u.Enforced(call)
	}
	named, checker := known.namesGuard(call.Name), u.IsIn(SetCheckers, call.Node)
	if !named && !checker || MatchAny(call.Name, &known.Inert, &known.Limits) {
		return false
	}
	if access, ok := u.AccessOf(call); ok && access.Verb != Read {
		return false // updateRole is no guard
	}
	if u.Runs(call).Denies() {
		return u.Enforced(call)
	}
	// One that only looks the caller up, or whose verdict is kept, is a guard where its answer is tested, which refusalAt sees.
	if known.Predicates.Match(call.Name) && User(call.Node).Kind == tsgo.KindVariableDeclaration {
		return false
	}
	return named && (checker || known.Checks.Match(call.Name)) && u.Enforced(call)
}

// refusalAt names an `if` that turns the request down for the sake of who sent it.
func (r *Route) refusalAt(statement *tsgo.Node) (name string, authorizes bool) {
	u, known, condition := r.handler.Unit, r.handler.Known(), statement.Condition()
	denied := slices.ContainsFunc([]*tsgo.Node{statement.Then(), u.otherwise(statement)}, func(branch *tsgo.Node) bool {
		return branch != nil && !HasKind(branch, tsgo.KindIfStatement) && (u.Leaves(branch) || statement.Else() != nil) && len(u.marksOfDenial(branch)) > 0
	})
	if !denied && !u.Leaves(statement.Then()) {
		return "", false
	}
	first, caller, guard, personal := "", "", "", false
	u.Feeding(condition, func(node *tsgo.Node) bool {
		if !IsReference(node) {
			return true
		}
		dotted, party := source.DottedName(node), r.Origin(node).Party
		switch isCall := node.Kind == tsgo.KindCallExpression; {
		case isCall && known.namesGuard(dotted) && (denied || MatchAny(dotted, &known.Sessions, &known.Predicates, &known.Checks) || u.IsIn(SetCheckers, node)):
			guard = cmp.Or(guard, dotted)
		case party == Server && condition.Holds(node) && (denied || MatchAny(dotted, &known.Callers, &known.Authorizers) || Words(LastName(dotted)) == "id "):
			caller = cmp.Or(caller, dotted)
		}
		first, personal = cmp.Or(first, dotted), personal || party >= Server || known.Credentials.Within(dotted) || known.Callers.Match(dotted)
		// A record that is missing is no refusal, though a guard gave the means to look for it.
		return denied || node.Kind != tsgo.KindCallExpression || condition.Holds(node)
	})
	if call := Find(condition, r.isGuardCall); call != nil && !u.Heeded(call, !known.Denials.Match(source.DottedName(call))) {
		return "", false // it refuses those who pass
	}
	if guard == "" && (!denied || !personal) && (caller == "" || !u.Refuses(statement.Then())) {
		return "", false
	}
	compares := Has(condition, func(node *tsgo.Node) bool {
		_, right, _, ok := Comparison(node)
		return ok && !IsNullish(right) && !IsLiteral(right)
	})
	return strings.TrimPrefix(cmp.Or(guard, caller, first), "this."), compares && caller != "" || known.Authorizers.Match(guard) || known.Authorizers.In(condition)
}

// otherwise returns an `if`'s `else`, or the statement after one that leaves, which comes to the same.
func (u *Unit) otherwise(statement *tsgo.Node) *tsgo.Node {
	if statement.Else() == nil && statement.Parent.CanHaveStatements() && u.Leaves(statement.Then()) && !u.Refuses(statement.Then()) {
		if rest := statement.Parent.Statements()[len(StatementsBefore(statement))+1:]; len(rest) == 1 {
			return rest[0]
		}
	}
	return statement.Else()
}

func (r *Route) isGuardCall(node *tsgo.Node) bool {
	call, ok := CallAt(node)
	return ok && r.handler.Known().Predicates.Match(call.Name) && (r.handler.Known().Authorizers.Match(call.Name) || strings.HasPrefix(Words(call.Last()), "is valid "))
}

// MethodBranch returns the part of a handler for one HTTP method that holds node, or nil for code that all methods run.
func MethodBranch(node *tsgo.Node) *tsgo.Node {
	isMethod := func(part *tsgo.Node) bool { return part.Kind == tsgo.KindIdentifier && Words(part.Text()) == "method " }
	for ; node.Parent != nil; node = node.Parent {
		switch parent := node.Parent; {
		case parent.Kind == tsgo.KindIfStatement && node == parent.Then() && Has(parent.Expression(), isMethod),
			parent.Kind == tsgo.KindCaseBlock && Has(parent.Parent.Expression(), isMethod):
			return node
		}
	}
	return nil
}
