package code

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Bare looks through all that hands a value on unchanged, `await` and `(0, f)` included.
func Bare(node *tsgo.Node) *tsgo.Node {
	for {
		switch node = source.Unwrap(node); {
		case node == nil:
			return nil
		case node.Kind == tsgo.KindAwaitExpression, node.Kind == tsgo.KindYieldExpression,
			node.Kind == tsgo.KindJsxExpression, node.Kind == tsgo.KindExpressionWithTypeArguments:
			node = node.Expression()
		case node.Operator() == tsgo.KindCommaToken:
			node = node.Right()
		default:
			return node
		}
	}
}

func IsAssignment(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindBinaryExpression && tsgo.IsAssignmentOperator(node.Operator())
}

func IsName(node *tsgo.Node, name string) bool {
	return node.Kind == tsgo.KindIdentifier && node.Text() == name
}

func IsMember(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindPropertyAccessExpression || node.Kind == tsgo.KindElementAccessExpression
}

// IsCall counts a JSX element as a call of its component.
func IsCall(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindCallExpression || node.Kind == tsgo.KindNewExpression || IsElement(node)
}

func IsElement(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindJsxOpeningElement || node.Kind == tsgo.KindJsxSelfClosingElement
}

// CalleeOf returns the function that a call runs: for `f.call(…)` and `f.apply(…)`, f.
func CalleeOf(call *tsgo.Node) *tsgo.Node {
	if IsElement(call) {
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

// IsApplied holds for `f.apply(self, list)`, where the list is not written out.
func IsApplied(call *tsgo.Node) bool {
	return !IsElement(call) && isIndirect(call) && call.Expression().Name().Text() == "apply" && call.Arguments()[1].Kind != tsgo.KindArrayLiteralExpression
}

func isBind(member *tsgo.Node) bool {
	return member.Kind == tsgo.KindPropertyAccessExpression && member.Name().Text() == "bind"
}

func ArgumentsOf(call *tsgo.Node) []*tsgo.Node {
	switch {
	case IsElement(call):
		return []*tsgo.Node{call.Attributes()}
	case isIndirect(call) && !IsApplied(call) && call.Expression().Name().Text() == "apply":
		return call.Arguments()[1].Elements()
	case isIndirect(call):
		return call.Arguments()[1:]
	}
	return call.Arguments()
}

// MethodOf returns the receiver and the name of a method call, or nil and the name of a function.
func MethodOf(call *tsgo.Node) (receiver *tsgo.Node, name string) {
	callee := Bare(CalleeOf(call))
	if callee == nil {
		return nil, ""
	}
	if callee.Kind == tsgo.KindIdentifier {
		return nil, callee.Text()
	}
	receiver, name, _ = source.Member(callee)
	return receiver, name
}

func memberField(file *source.File, member *tsgo.Node) Fields {
	if member.Kind == tsgo.KindPropertyAccessExpression { // the text mostly spells the field, which saves making it
		name, end := member.Name().Text(), member.End()
		if start := end - len(name) - 1; start >= 0 && end <= len(file.Text) && file.Text[start] == '.' && file.Text[start+1:end] == name {
			return Fields(file.Text[start:end])
		}
	}
	if _, name, ok := source.Member(member); ok {
		return Field(name)
	}
	if key := member.Key(); key.Kind == tsgo.KindNumericLiteral {
		return Field(key.Text())
	}
	return AnyField
}

func Position(i int) Fields { return Field(strconv.Itoa(i)) }

// PropertyValue returns the value of a member of an object literal, a class or a JSX element, or nil where it has none.
func PropertyValue(property *tsgo.Node) *tsgo.Node {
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

func IsSpread(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindSpreadAssignment || node.Kind == tsgo.KindJsxSpreadAttribute || node.Kind == tsgo.KindSpreadElement
}

// BindingField returns the field that a destructuring element takes from its pattern's value.
func BindingField(element *tsgo.Node) Fields {
	switch {
	case element.IsRest():
		return ""
	case element.Parent.Kind == tsgo.KindArrayBindingPattern:
		return Position(slices.Index(element.Parent.Elements(), element))
	case source.KeyOf(element) == "":
		return AnyField
	}
	return Field(source.KeyOf(element))
}

// ParametersOf leaves out TypeScript's `this` parameter.
func ParametersOf(function *tsgo.Node) []*tsgo.Node {
	parameters := function.Parameters()
	if len(parameters) > 0 && source.NameOf(parameters[0]) == "this" {
		return parameters[1:]
	}
	return parameters
}

func IndexOf(parameter *tsgo.Node) int {
	return slices.Index(ParametersOf(parameter.Parent), parameter)
}

// ArgumentsFor returns what a call passes for a parameter: one value or none, or for a rest parameter any number.
func ArgumentsFor(call, parameter *tsgo.Node) []*tsgo.Node {
	arguments, at := ArgumentsOf(call), IndexOf(parameter)
	switch {
	case at < 0 || at >= len(arguments):
		return nil
	case parameter.IsRest():
		return arguments[at:]
	}
	return arguments[at : at+1]
}

// ReturnsOf lists a function's return statements, or its body where that is an expression.
func ReturnsOf(function *tsgo.Node) (returns []*tsgo.Node) {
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

// Returned is the value of one of ReturnsOf, or nil.
func Returned(exit *tsgo.Node) *tsgo.Node {
	if exit.Kind == tsgo.KindReturnStatement {
		return exit.Expression()
	}
	return exit
}

// HasKind reports whether root holds a node of a kind.
func HasKind(root *tsgo.Node, kind tsgo.Kind) bool {
	return Has(root, func(node *tsgo.Node) bool { return node.Kind == kind })
}

func IsLoop(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindForStatement, tsgo.KindForInStatement, tsgo.KindForOfStatement, tsgo.KindWhileStatement, tsgo.KindDoStatement:
		return true
	default:
		return false
	}
}

// StatementsBefore returns the statements that precede node in its list, if it stands in one.
func StatementsBefore(node *tsgo.Node) []*tsgo.Node {
	if node.Parent == nil || !node.Parent.CanHaveStatements() {
		return nil
	}
	statements := node.Parent.Statements()
	i, _ := slices.BinarySearchFunc(statements, node.Pos(), func(statement *tsgo.Node, pos int) int { return statement.Pos() - pos })
	return statements[:i]
}

// stem drops the digits that tell like names apart, as in req2.
func stem(name string) string { return strings.TrimRight(name, "0123456789") }

// Shorten makes code fit in a sentence.
func Shorten(code string) string {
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

// User returns the node that uses a value, looking outward through `await` and all that source.Unwrap looks through.
func User(node *tsgo.Node) *tsgo.Node {
	user := source.Parent(node)
	for user.Kind == tsgo.KindAwaitExpression {
		user = source.Parent(user)
	}
	return user
}

// IsAsync reports whether a function is declared `async`.
func IsAsync(function *tsgo.Node) bool { return function.ModifierFlags()&tsgo.ModifierFlagsAsync != 0 }

// IsAwaited reports whether something waits for a call, or hands it on to be waited for.
func IsAwaited(call *tsgo.Node) bool {
	if next := cmp.Or(chained(call, "catch"), chained(call, "finally")); next != nil {
		return IsAwaited(next)
	}
	user := source.Parent(call).Kind
	return user == tsgo.KindAwaitExpression || user == tsgo.KindYieldExpression || user == tsgo.KindReturnStatement ||
		user == tsgo.KindArrowFunction || chained(call, "then") != nil
}

// chained returns the call of a method on node's value, or nil.
func chained(node *tsgo.Node, method string) *tsgo.Node {
	if member := source.Parent(node); member.Kind == tsgo.KindPropertyAccessExpression && member.Name().Text() == method {
		return CallOf(member)
	}
	return nil
}

// IsJunction holds for `&&` and `||`.
func IsJunction(node *tsgo.Node) bool {
	operator := node.Operator()
	return operator == tsgo.KindAmpersandAmpersandToken || operator == tsgo.KindBarBarToken
}

// IsFallback holds for `??` and `||`.
func IsFallback(node *tsgo.Node) bool {
	operator := node.Operator()
	return operator == tsgo.KindQuestionQuestionToken || operator == tsgo.KindBarBarToken
}

// Comparison splits `a === b`, `a != b` and their kin. equal is what the expression says when it is true.
func Comparison(node *tsgo.Node) (left, right *tsgo.Node, equal, ok bool) {
	if equal, ok = Equality(node); ok {
		left, right = Bare(node.Left()), Bare(node.Right())
	}
	return left, right, equal, ok
}

func isText(node *tsgo.Node) bool {
	_, ok := source.StringValue(node)
	return ok
}

// Truthiness says how a literal reads as a condition.
func Truthiness(node *tsgo.Node) (truth, known bool) {
	switch node = source.Unwrap(node); {
	case node == nil, node.Kind == tsgo.KindFalseKeyword, IsNullish(node):
		return false, true
	case node.Kind == tsgo.KindTrueKeyword, node.Kind == tsgo.KindObjectLiteralExpression, node.Kind == tsgo.KindNewExpression:
		return true, true
	}
	text, ok := source.StringValue(node)
	return text != "", ok
}

// Has reports whether accept holds for a node in root.
func Has(root *tsgo.Node, accept func(*tsgo.Node) bool) bool { return Find(root, accept) != nil }

// Find returns the first node in root, outside types, for which accept holds, or nil.
func Find(root *tsgo.Node, accept func(*tsgo.Node) bool) (found *tsgo.Node) {
	source.Walk(root, func(node *tsgo.Node) bool {
		if found == nil && accept(node) {
			found = node
		}
		return found == nil && !tsgo.IsType(node)
	})
	return found
}

// IsProperty reports whether node gives a key its value in an object literal.
func IsProperty(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindPropertyAssignment || node.Kind == tsgo.KindShorthandPropertyAssignment
}

// IsVariable reports whether node is an identifier that reads a variable.
func IsVariable(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindIdentifier && !IsPropertyName(node) &&
		(node.Parent.Name() != node || node.Parent.Kind == tsgo.KindShorthandPropertyAssignment)
}

// IsPropertyName differs from the compiler's in that a tag's name is a variable.
func IsPropertyName(identifier *tsgo.Node) bool {
	return tsgo.IsPropertyName(identifier) && !IsElement(identifier.Parent)
}

// Property returns the value of a key in an object literal, or nil.
func Property(object *tsgo.Node, key string) *tsgo.Node {
	if object == nil || object.Kind != tsgo.KindObjectLiteralExpression {
		return nil
	}
	for _, property := range slices.Backward(object.Properties()) {
		if source.NameOf(property) == key {
			return source.Unwrap(PropertyValue(property))
		}
	}
	return nil
}

// IsLiteral holds for what is written out and holds no other value: text, a number, a truth value or null.
func IsLiteral(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindNumericLiteral, tsgo.KindTrueKeyword,
		tsgo.KindFalseKeyword, tsgo.KindNullKeyword:
		return true
	default:
		return false
	}
}
