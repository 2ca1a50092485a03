package code

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Fact is something that has happened on every path to a place.
type Fact struct {
	Kind FactKind
	Node *tsgo.Node
	// Truth is how a Tested condition came out, and whether no turn of a Looped can be skipped.
	Truth bool
	// Branches are the two sides of an Either, or the body of a Looped.
	Branches [][]Fact
}

// FactKind says what happened to a Fact's Node.
type FactKind uint8

// The kinds of Fact.
const (
	// Tested is a condition that came out as Truth.
	Tested FactKind = iota
	// Ran is a call that returned.
	Ran
	// Chosen is the subject of a switch, which was equal to one of its cases.
	Chosen
	// Either is a condition after which both branches go on: the first of Branches holds if it was true, else the second.
	Either
	// Looped is a loop, in each turn of which Branches[0] held.
	Looped
	// Passed is a middleware, a wrapper or a decorator that let the request go on.
	Passed
)

// Facts is a list that shares its tail with those of the places before. The latest come first.
type Facts struct {
	Here    []Fact
	Earlier *Facts
}

// Since lists the facts that an earlier list lacks, the earliest first. With nil it lists all.
func (f *Facts) Since(earlier *Facts) (found []Fact) {
	for ; f != nil && f != earlier; f = f.Earlier {
		for _, fact := range slices.Backward(f.Here) {
			found = append(found, fact)
		}
	}
	slices.Reverse(found)
	return found
}

// Before returns what holds on every path to node, in its function and those around it.
func (u *Unit) Before(node *tsgo.Node) *Facts {
	for node.Parent != nil && !decidesChildren(node.Parent) {
		node = node.Parent
	}
	if node.Parent == nil {
		return nil
	}
	return Remember(u.Model, &u.facts, node, func() *Facts {
		var known Facts
		// What a module's own statements check is not about the data of a later call.
		if before := StatementsBefore(node); len(before) > 0 && node.Parent.Kind != tsgo.KindSourceFile {
			previous := before[len(before)-1]
			known = Facts{Earlier: u.Before(previous), Here: u.After(previous)}
		} else {
			known = Facts{Earlier: u.Before(node.Parent), Here: Entering(node)}
		}
		if len(known.Here) == 0 {
			return known.Earlier
		}
		return &known
	})
}

func decidesChildren(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindIfStatement, tsgo.KindConditionalExpression, tsgo.KindWhileStatement:
		return true
	default:
		return node.CanHaveStatements() || IsJunction(node)
	}
}

// Entering returns what the choice of node among its parent's branches tells.
func Entering(node *tsgo.Node) []Fact {
	fact := Fact{Truth: true}
	switch parent := node.Parent; {
	case parent.Kind == tsgo.KindIfStatement, parent.Kind == tsgo.KindConditionalExpression:
		fact.Node, fact.Truth = parent.Condition(), node == parent.Then()
	case parent.Kind == tsgo.KindWhileStatement:
		fact.Node = parent.Expression()
	case IsJunction(parent):
		fact.Node, fact.Truth = parent.Left(), parent.Operator() == tsgo.KindAmpersandAmpersandToken
	case parent.Kind == tsgo.KindCaseClause:
		fact = Fact{Kind: Chosen, Node: parent.Parent.Parent.Expression()}
	}
	if fact.Node == nil || fact.Node == node {
		return nil
	}
	return []Fact{fact}
}

// After returns what holds once a statement has run to its end.
func (u *Unit) After(statement *tsgo.Node) (found []Fact) {
	if statement == nil {
		return nil
	}
	switch statement.Kind {
	case tsgo.KindBlock:
		for _, inner := range statement.Statements() {
			found = append(found, u.After(inner)...)
		}
	case tsgo.KindIfStatement:
		return u.afterIf(statement.Condition(), statement.Then(), statement.Else())
	case tsgo.KindTryStatement:
		if statement.CatchBlock() == nil || u.Leaves(statement.CatchBlock()) {
			return u.After(statement.TryBlock())
		}
	case tsgo.KindWhileStatement:
		if !HasKind(statement, tsgo.KindBreakStatement) {
			return []Fact{{Node: statement.Expression()}}
		}
	case tsgo.KindForStatement, tsgo.KindForInStatement, tsgo.KindForOfStatement:
		if turn := u.After(statement.Statement()); len(turn) > 0 {
			skips := HasKind(statement.Statement(), tsgo.KindContinueStatement) || HasKind(statement.Statement(), tsgo.KindBreakStatement)
			return []Fact{{Looped, statement, !skips, [][]Fact{turn}}}
		}
	case tsgo.KindSwitchStatement:
		for _, clause := range statement.Clauses() {
			if clause.Kind == tsgo.KindDefaultClause && slices.ContainsFunc(clause.Statements(), u.LeavesFunction) {
				return []Fact{{Kind: Chosen, Node: statement.Expression()}}
			}
		}
	case tsgo.KindExpressionStatement:
		return u.evaluated(statement.Expression())
	case tsgo.KindVariableStatement:
		for _, declaration := range statement.Declarations() {
			found = append(found, u.evaluated(declaration.Initializer())...)
		}
	}
	return found
}

func (u *Unit) afterIf(condition, then, otherwise *tsgo.Node) []Fact {
	switch {
	case u.Leaves(then):
		return append([]Fact{{Node: condition}}, u.After(otherwise)...)
	case u.Leaves(otherwise):
		return append([]Fact{{Node: condition, Truth: true}}, u.After(then)...)
	}
	afterThen, afterOtherwise := u.After(then), u.After(otherwise)
	if len(afterThen)+len(afterOtherwise) == 0 {
		return nil // a check that falls through protects nothing
	}
	return []Fact{{Kind: Either, Node: condition, Branches: [][]Fact{afterThen, afterOtherwise}}}
}

// evaluated reads an expression whose value is dropped or stored.
func (u *Unit) evaluated(value *tsgo.Node) []Fact {
	if value = Bare(value); value != nil && IsAssignment(value) {
		value = Bare(value.Right())
	}
	switch {
	case value == nil:
	case IsJunction(value) || IsFallback(value): // `ok || fail()`
		if last := Bare(value.Right()); last.Kind == tsgo.KindCallExpression && u.NeverReturns(last) {
			return []Fact{{Node: value.Left(), Truth: value.Operator() != tsgo.KindAmpersandAmpersandToken}}
		}
	case value.Kind == tsgo.KindCallExpression:
		if condition := u.Asserted(value); condition != nil {
			return []Fact{{Node: condition, Truth: true}}
		}
		return []Fact{{Kind: Ran, Node: value}}
	}
	return nil
}

// Asserted returns the condition without which a call throws, or nil.
func (u *Unit) Asserted(call *tsgo.Node) *tsgo.Node {
	if m, ok := u.Find(setAsserts, call); ok && len(m.Values()) > 0 {
		return m.Values()[0].Node
	}
	return nil
}

// Outcome is how a call came out.
type Outcome uint8

// The outcomes of a call.
const (
	Falsy Outcome = iota
	Truthy
	// Returns is without throwing, whatever the value.
	Returns
)

// OutcomeOf is Truthy or Falsy.
func OutcomeOf(truth bool) Outcome {
	if truth {
		return Truthy
	}
	return Falsy
}

// Endings returns, for each way in which the function r can come out as how, what then holds.
// With a field, how is about that field of its result, as in `{ok: false}`.
func (r Ref) Endings(how Outcome) (endings [][]Fact) {
	outside := r.Before(r.Node)
	for _, exit := range ReturnsOf(r.Node) {
		value := Bare(Returned(exit))
		if r.Fields != "" && value != nil {
			if value.Kind != tsgo.KindObjectLiteralExpression {
				endings = append(endings, r.Before(exit).Since(outside))
				continue
			}
			value = Bare(Property(value, r.Fields.Names()[0]))
		}
		truth, isPlain := Truthiness(value)
		if how != Returns && isPlain && OutcomeOf(truth) != how {
			continue
		}
		known := r.Before(exit).Since(outside)
		if how == Returns {
			known = append(known, r.evaluated(value)...)
		} else if !isPlain {
			known = append(known, Fact{Node: value, Truth: how == Truthy})
		}
		endings = append(endings, known)
	}
	if body := r.Node.Body(); how != Truthy && body.Kind == tsgo.KindBlock && !r.Leaves(body) {
		endings = append(endings, r.After(body))
	}
	return endings
}

// IsPending reports whether a call runs an async function of the project, and nothing waits for its answer.
func (u *Unit) IsPending(call *tsgo.Node) bool { return !IsAwaited(call) && u.Callee(call).Promises() }

// Promises reports whether r is a function that always answers with a promise.
func (r Ref) Promises() bool {
	if r.Node == nil || !tsgo.IsFunction(r.Node) {
		return false
	}
	if name := TypeName(r.Node.Type()); IsAsync(r.Node) || name != nil && name.Text() == "Promise" {
		return true
	}
	exits := ReturnsOf(r.Node)
	return len(exits) > 0 && !slices.ContainsFunc(exits, func(exit *tsgo.Node) bool {
		value := Bare(Returned(exit))
		if value == nil || !IsCall(value) || IsElement(value) {
			return true
		}
		name := source.DottedName(value.Expression())
		return name != "Promise" && !strings.HasPrefix(name, "Promise.") && LastName(name) != "then" && LastName(name) != "catch"
	})
}
