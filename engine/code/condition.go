package code

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Parts takes one step into a condition that came out as truth. With each, all the parts
// hold, and else at least one does. A condition that is a single test has none.
func (u *Unit) Parts(condition *tsgo.Node, truth bool) (parts []Fact, each bool) {
	only := func(part *tsgo.Node, truth bool) ([]Fact, bool) { return []Fact{{Node: part, Truth: truth}}, true }
	switch operator := condition.Operator(); {
	case operator == tsgo.KindExclamationToken:
		return only(condition.Operand(), !truth)
	case operator == tsgo.KindEqualsToken:
		return only(condition.Right(), truth)
	case IsJunction(condition):
		for ; condition.Operator() == operator; condition = source.Unwrap(condition.Left()) {
			parts = append(parts, Fact{Node: condition.Right(), Truth: truth})
		}
		parts = append(parts, Fact{Node: condition, Truth: truth})
		slices.Reverse(parts)
		return parts, (operator == tsgo.KindAmpersandAmpersandToken) == truth
	case condition.Kind == tsgo.KindConditionalExpression:
		branches := [][]Fact{{{Node: condition.Then(), Truth: truth}}, {{Node: condition.Else(), Truth: truth}}}
		return []Fact{{Kind: Either, Node: condition.Condition(), Branches: branches}}, true
	case condition.Kind == tsgo.KindCallExpression && IsName(condition.Expression(), "Boolean") && len(condition.Arguments()) == 1:
		return only(condition.Arguments()[0], truth)
	case condition.Kind == tsgo.KindIdentifier:
		if value := u.File.Value(condition); value.End() <= condition.Pos() {
			return only(value, truth)
		}
	}
	if left, right, equal, compares := Comparison(condition); compares {
		if IsLiteral(left) || IsNullish(left) {
			left, right = right, left
		}
		if value, isPlain := Truthiness(right); isPlain && (equal == truth || !isText(right)) {
			return only(left, value == (equal == truth))
		}
	}
	return nil, false
}

// Search reads a test of what indexOf gives as a call of the method includes or
// startsWith, which is true when the test is holdsIf. call is nil for any other test.
func (u *Unit) Search(test *tsgo.Node) (call *tsgo.Node, method string, holdsIf bool) {
	operator, bound := test.Operator(), ""
	equal, isEquality := Equality(test)
	switch {
	case operator == tsgo.KindTildeToken:
		call = Bare(test.Operand())
	case test.Kind == tsgo.KindBinaryExpression:
		number := Bare(test.Right())
		if call = Bare(test.Left()); isEquality && number.Kind == tsgo.KindCallExpression {
			call, number = number, call
		}
		bound = u.File.TextOf(number)
	}
	if call == nil || call.Kind != tsgo.KindCallExpression {
		return nil, "", false
	}
	switch _, name := MethodOf(call); {
	case name != "indexOf" && name != "lastIndexOf":
	case isEquality && bound == "0":
		return call, "startsWith", equal
	case isEquality && bound == "-1":
		return call, "includes", !equal
	case operator == tsgo.KindLessThanToken && bound == "0", operator == tsgo.KindLessThanEqualsToken && bound == "-1":
		return call, "includes", false
	case operator == tsgo.KindGreaterThanEqualsToken && bound == "0", operator == tsgo.KindGreaterThanToken && bound == "-1", operator == tsgo.KindTildeToken:
		return call, "includes", true
	}
	return nil, "", false
}
