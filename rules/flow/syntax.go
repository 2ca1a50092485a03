package flow

import (
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// bare looks through all that hands a value on unchanged, `await` and `(0, f)` included.
func bare(node *tsgo.Node) *tsgo.Node {
	for {
		switch node = source.Unwrap(node); {
		case node == nil:
			return nil
		case node.Kind == tsgo.KindAwaitExpression, node.Kind == tsgo.KindYieldExpression,
			node.Kind == tsgo.KindJsxExpression, node.Kind == tsgo.KindExpressionWithTypeArguments:
			node = node.Expression()
		case operatorOf(node) == tsgo.KindCommaToken:
			node = node.Right()
		default:
			return node
		}
	}
}

func operatorOf(node *tsgo.Node) tsgo.Kind {
	switch node.Kind {
	case tsgo.KindBinaryExpression:
		return node.Operator()
	case tsgo.KindPrefixUnaryExpression:
		return node.Operator()
	default:
		return tsgo.KindUnknown
	}
}

func operands(binary *tsgo.Node) (left, right *tsgo.Node) {
	return binary.Left(), binary.Right()
}

func isAssignment(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindBinaryExpression && tsgo.IsAssignmentOperator(operatorOf(node))
}

func isName(node *tsgo.Node, name string) bool {
	return node.Kind == tsgo.KindIdentifier && node.Text() == name
}

func isMember(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindPropertyAccessExpression || node.Kind == tsgo.KindElementAccessExpression
}

// isCall counts a JSX element as a call of its component.
func isCall(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindCallExpression || node.Kind == tsgo.KindNewExpression || isElement(node)
}

func isElement(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindJsxOpeningElement || node.Kind == tsgo.KindJsxSelfClosingElement
}

// calleeOf returns the function that a call runs: for `f.call(…)` and `f.apply(…)`, f.
func calleeOf(call *tsgo.Node) *tsgo.Node {
	if isElement(call) {
		return call.TagName()
	}
	if isIndirect(call) {
		return call.Expression().Expression()
	}
	return call.Expression()
}

func isIndirect(call *tsgo.Node) bool {
	callee := call.Expression()
	return callee.Kind == tsgo.KindPropertyAccessExpression && len(call.Arguments()) > 1 &&
		(callee.Name().Text() == "call" || callee.Name().Text() == "apply")
}

func isBind(member *tsgo.Node) bool {
	return member.Kind == tsgo.KindPropertyAccessExpression && member.Name().Text() == "bind"
}

func argumentsOf(call *tsgo.Node) []*tsgo.Node {
	switch {
	case isElement(call):
		return []*tsgo.Node{call.Attributes()}
	case isIndirect(call):
		return call.Arguments()[1:]
	}
	return call.Arguments()
}

// methodOf returns the receiver and the name of a method call, or nil and the name of a function.
func methodOf(call *tsgo.Node) (receiver *tsgo.Node, name string) {
	callee := bare(calleeOf(call))
	if callee == nil {
		return nil, ""
	}
	if callee.Kind == tsgo.KindIdentifier {
		return nil, callee.Text()
	}
	receiver, name, _ = source.Member(callee)
	return receiver, name
}

func memberField(member *tsgo.Node) fields {
	if _, name, ok := source.Member(member); ok {
		return field(name)
	}
	if key := member.Key(); key.Kind == tsgo.KindNumericLiteral {
		return field(key.Text())
	}
	return anyField
}

func position(i int) fields { return field(strconv.Itoa(i)) }

// propertyValue returns the value of a member of an object literal, a class or a JSX element, or nil where it has none.
func propertyValue(property *tsgo.Node) *tsgo.Node {
	switch property.Kind {
	case tsgo.KindShorthandPropertyAssignment:
		return property.Name()
	case tsgo.KindPropertyAssignment, tsgo.KindPropertyDeclaration, tsgo.KindJsxAttribute:
		return property.Initializer()
	case tsgo.KindSpreadAssignment, tsgo.KindJsxSpreadAttribute:
		return property.Expression()
	default:
		return property
	}
}

func isSpread(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindSpreadAssignment || node.Kind == tsgo.KindJsxSpreadAttribute || node.Kind == tsgo.KindSpreadElement
}

// bindingField returns the field that a destructuring element takes from its pattern's value.
func bindingField(element *tsgo.Node) fields {
	switch {
	case element.IsRest():
		return ""
	case element.Parent.Kind == tsgo.KindArrayBindingPattern:
		return position(slices.Index(element.Parent.Elements(), element))
	case source.KeyOf(element) == "":
		return anyField
	}
	return field(source.KeyOf(element))
}

// parametersOf leaves out TypeScript's `this` parameter.
func parametersOf(function *tsgo.Node) []*tsgo.Node {
	parameters := function.Parameters()
	if len(parameters) > 0 && source.NameOf(parameters[0]) == "this" {
		return parameters[1:]
	}
	return parameters
}

func indexOf(parameter *tsgo.Node) int {
	return slices.Index(parametersOf(parameter.Parent), parameter)
}

// returnsOf lists a function's return statements, or its body where that is an expression.
func returnsOf(function *tsgo.Node) (returns []*tsgo.Node) {
	body := function.Body()
	if body != nil && body.Kind != tsgo.KindBlock {
		return []*tsgo.Node{body}
	}
	source.Walk(body, func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindReturnStatement {
			returns = append(returns, node)
		}
		return !tsgo.IsFunction(node) && node.Kind != tsgo.KindExpressionStatement && node.Kind != tsgo.KindVariableStatement
	})
	return returns
}

// returned is the value of one of returnsOf, or nil.
func returned(exit *tsgo.Node) *tsgo.Node {
	if exit.Kind == tsgo.KindReturnStatement {
		return exit.Expression()
	}
	return exit
}

func holds(outer, inner *tsgo.Node) bool {
	return outer != nil && outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

func contains(root *tsgo.Node, kind tsgo.Kind) (found bool) {
	source.Walk(root, func(node *tsgo.Node) bool {
		found = found || node.Kind == kind
		return !found
	})
	return found
}

func isLoop(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindForStatement, tsgo.KindForInStatement, tsgo.KindForOfStatement, tsgo.KindWhileStatement, tsgo.KindDoStatement:
		return true
	default:
		return false
	}
}

// statementsBefore returns the statements that precede node in its list, if it stands in one.
func statementsBefore(node *tsgo.Node) []*tsgo.Node {
	if node.Parent == nil || !node.Parent.CanHaveStatements() {
		return nil
	}
	statements := node.Parent.Statements()
	i, _ := slices.BinarySearchFunc(statements, node.Pos(), func(statement *tsgo.Node, pos int) int { return statement.Pos() - pos })
	return statements[:i]
}

// stem drops the digits that tell like names apart, as in req2.
func stem(name string) string { return strings.TrimRight(name, "0123456789") }

// shorten makes code fit in a sentence.
func shorten(code string) string {
	const maxLength = 60
	runes := []rune(strings.Join(strings.Fields(code[:min(len(code), 8*maxLength)]), " "))
	if len(runes) <= maxLength {
		return string(runes)
	}
	// The cut comes before any literal or comment: part of a secret would not be known for one, and masked.
	start := string(runes[:maxLength-1])
	if at := strings.IndexAny(start, "\"'`/"); at >= 0 {
		start = start[:at]
	}
	return start + "…"
}
