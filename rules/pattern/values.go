package pattern

import (
	"slices"
	"strings"
	"unicode"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// maxFollowed bounds the expressions that are followed from one node.
const maxFollowed = 200

// onlyValue returns the function or the one value that a variable names, or nil.
func onlyValue(file *source.File, identifier *tsgo.Node) *tsgo.Node {
	declaration := file.Declaration(identifier)
	switch {
	case declaration == nil:
		return nil
	case declaration.Kind == tsgo.KindFunctionDeclaration:
		return declaration
	case declaration.Kind == tsgo.KindVariableDeclaration:
		if values, known := assigned(file, declaration); known && len(values) == 1 {
			return values[0]
		}
	}
	return nil
}

// assigned returns what is written to a variable, and whether that is all it can hold. `x += y` stands for itself.
func assigned(file *source.File, declaration *tsgo.Node) (values []*tsgo.Node, known bool) {
	switch declaration.Kind {
	case tsgo.KindVariableDeclaration:
		holder := declaration.Parent.Parent.Kind
		known = declaration.Parent.Kind == tsgo.KindVariableDeclarationList && holder != tsgo.KindForInStatement && holder != tsgo.KindForOfStatement
	case tsgo.KindParameter, tsgo.KindBindingElement:
	default:
		return nil, false
	}
	if value := declaration.Initializer(); value != nil {
		values = append(values, value)
	}
	for _, write := range file.Writes(declaration) {
		switch parent := source.Parent(write); {
		case parent.Kind == tsgo.KindVariableDeclaration:
			values = append(values, parent.Initializer())
		case parent.Kind != tsgo.KindBinaryExpression:
			known = false
		case parent.Operator() == tsgo.KindEqualsToken:
			values = append(values, parent.Right())
		default:
			values = append(values, parent)
		}
	}
	return values, known && len(values) > 0
}

// Values tries node, and each expression in the file that may be its value, until try returns true.
func Values(file *source.File, node *tsgo.Node, try func(*tsgo.Node) bool) bool {
	return closure(node, try, func(node *tsgo.Node) []*tsgo.Node { return earlier(file, node) })
}

// closure tries start and all that step leads to, each once.
func closure(start *tsgo.Node, try visitor, step func(*tsgo.Node) []*tsgo.Node) bool {
	queue := []*tsgo.Node{source.Unwrap(start)}
	for i := 0; i < len(queue); i++ {
		if try(queue[i]) {
			return true
		}
		for _, node := range step(queue[i]) {
			if node = source.Unwrap(node); node != nil && len(queue) < maxFollowed && !slices.Contains(queue, node) {
				queue = append(queue, node)
			}
		}
	}
	return false
}

// earlier returns the expressions that node takes its value from.
func earlier(file *source.File, node *tsgo.Node) []*tsgo.Node {
	switch node.Kind {
	case tsgo.KindIdentifier:
		declaration := file.Declaration(node)
		switch {
		case declaration == nil || tsgo.IsPropertyName(node):
			return nil
		case declaration.Kind == tsgo.KindFunctionDeclaration:
			return []*tsgo.Node{declaration}
		}
		values, _ := assigned(file, declaration)
		return values
	case tsgo.KindAwaitExpression, tsgo.KindJsxExpression:
		return []*tsgo.Node{node.Expression()}
	case tsgo.KindConditionalExpression:
		return []*tsgo.Node{node.Then(), node.Else()}
	case tsgo.KindBinaryExpression:
		switch node.Operator() {
		case tsgo.KindBarBarToken, tsgo.KindQuestionQuestionToken:
			return []*tsgo.Node{node.Left(), node.Right()}
		case tsgo.KindAmpersandAmpersandToken, tsgo.KindEqualsToken, tsgo.KindBarBarEqualsToken, tsgo.KindQuestionQuestionEqualsToken:
			return []*tsgo.Node{node.Right()}
		default:
		}
	case tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression:
		return []*tsgo.Node{propertyValue(file, node)}
	default:
	}
	return nil
}

// propertyValue returns what `object.name` is in the literal that made the object, or nil.
func propertyValue(file *source.File, member *tsgo.Node) *tsgo.Node {
	object, name, ok := source.Member(member)
	if !ok {
		return nil
	}
	if object = file.Value(object); object.Kind != tsgo.KindObjectLiteralExpression {
		return nil
	}
	for _, item := range slices.Backward(object.Properties()) {
		if key, value := keyAndValue(item); key != nil && keyName(key) == name {
			return value
		}
	}
	return nil
}

// Uses tries node, and each expression in the file that passes its value on, until try returns true.
func Uses(file *source.File, node *tsgo.Node, try func(*tsgo.Node) bool) bool {
	return closure(node, try, func(node *tsgo.Node) []*tsgo.Node { return PassedTo(file, node) })
}

// PassedTo is one step of Uses.
func PassedTo(file *source.File, node *tsgo.Node) []*tsgo.Node {
	parent := source.Parent(node)
	if parent == nil {
		return nil
	}
	switch parent.Kind {
	case tsgo.KindVariableDeclaration, tsgo.KindParameter, tsgo.KindBindingElement:
		return References(file, parent)
	case tsgo.KindBinaryExpression:
		if left := parent.Left(); tsgo.IsAssignmentOperator(parent.Operator()) && left != node && left.Kind == tsgo.KindIdentifier {
			return References(file, file.Declaration(left))
		}
	case tsgo.KindAwaitExpression, tsgo.KindConditionalExpression, tsgo.KindJsxExpression:
	default:
		return nil
	}
	if slices.ContainsFunc(earlier(file, parent), func(value *tsgo.Node) bool { return source.Unwrap(value) == node }) {
		return []*tsgo.Node{parent}
	}
	return nil
}

type references struct{ source.Uses }

// References returns the identifiers that use a declared variable or function, in source order. The caller must not change them.
func References(file *source.File, declaration *tsgo.Node) []*tsgo.Node {
	if declaration == nil {
		return nil
	}
	return source.Derived(file, func(file *source.File) *references {
		found := &references{}
		source.Walk(file.Root(), func(node *tsgo.Node) bool {
			if node.Kind == tsgo.KindIdentifier && isReference(node) {
				found.Add(node)
			}
			return !tsgo.IsType(node)
		})
		return found
	}).Of(file, declaration)
}

// IsConstant reports whether every value that an expression can have is written in the program.
func IsConstant(file *source.File, node *tsgo.Node) bool {
	seen, constant := 0, true
	closure(node, func(*tsgo.Node) bool { return !constant }, func(node *tsgo.Node) []*tsgo.Node {
		needs, ok := constantIf(file, node)
		seen++
		constant = ok && seen < maxFollowed
		return slices.DeleteFunc(needs, isLiteral)
	})
	return constant
}

func isLiteral(node *tsgo.Node) bool {
	switch node.Kind {
	case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindNumericLiteral, tsgo.KindBigIntLiteral,
		tsgo.KindRegularExpressionLiteral, tsgo.KindTrueKeyword, tsgo.KindFalseKeyword, tsgo.KindNullKeyword,
		tsgo.KindTemplateHead, tsgo.KindTemplateMiddle, tsgo.KindTemplateTail:
		return true
	default:
		return false
	}
}

// pureMethods give a constant for constants.
var pureMethods = []string{"join", "concat", "trim", "toUpperCase", "toLowerCase", "toString", "repeat", "slice", "replace"}

// constantIf returns the expressions that must be constant for node to be, or false if it never is.
func constantIf(file *source.File, node *tsgo.Node) ([]*tsgo.Node, bool) {
	switch node.Kind {
	case tsgo.KindIdentifier:
		return constantVariable(file, node)
	case tsgo.KindConditionalExpression, tsgo.KindJsxExpression:
		return slices.DeleteFunc(earlier(file, node), func(value *tsgo.Node) bool { return value == nil }), true
	case tsgo.KindBinaryExpression:
		if values := earlier(file, node); values != nil {
			return values, true
		}
		return []*tsgo.Node{node.Left(), node.Right()}, true
	case tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression:
		if value := propertyValue(file, node); value != nil {
			return []*tsgo.Node{value}, true
		}
		if isImportedEnumMember(file, node) {
			return nil, true
		}
		return []*tsgo.Node{node.Expression()}, true // any entry of a constant table
	case tsgo.KindCallExpression:
		object, method, _ := source.Member(node.Expression())
		if !slices.Contains(pureMethods, method) {
			return nil, false
		}
		return append([]*tsgo.Node{object}, node.Arguments()...), true
	case tsgo.KindPropertyAssignment, tsgo.KindShorthandPropertyAssignment:
		_, value := keyAndValue(node)
		return []*tsgo.Node{value}, true
	case tsgo.KindTemplateExpression, tsgo.KindTemplateSpan, tsgo.KindArrayLiteralExpression, tsgo.KindObjectLiteralExpression,
		tsgo.KindSpreadElement, tsgo.KindSpreadAssignment, tsgo.KindPrefixUnaryExpression, tsgo.KindVoidExpression:
		return parts(node), true
	default:
		return nil, isLiteral(node)
	}
}

func constantVariable(file *source.File, identifier *tsgo.Node) ([]*tsgo.Node, bool) {
	name, declaration := identifier.Text(), file.Declaration(identifier)
	if declaration == nil {
		return nil, name == "undefined" || name == "__dirname" || name == "__filename"
	}
	if _, imported := file.Origin(identifier); imported {
		name = resolvedName(file, identifier)
		return nil, len(name) > 1 && name == strings.ToUpper(name) // by convention, since the other file is not read
	}
	if declaration.Kind == tsgo.KindEnumDeclaration {
		return nil, true
	}
	values, known := assigned(file, declaration)
	if known && slices.ContainsFunc(values, isContainer) {
		values = append(values, addedTo(file, declaration)...)
	}
	return values, known
}

// isImportedEnumMember goes by convention: Kind.MEMBER.
func isImportedEnumMember(file *source.File, member *tsgo.Node) bool {
	origin, _ := file.Origin(member)
	if len(origin.Members) != 2 {
		return false
	}
	enum, name := origin.Members[0], origin.Members[1]
	return enum != "" && unicode.IsUpper(rune(enum[0])) && enum != "Config" && enum != "Env" && name == strings.ToUpper(name)
}

func isContainer(node *tsgo.Node) bool {
	node = source.Unwrap(node)
	return node.Kind == tsgo.KindArrayLiteralExpression || node.Kind == tsgo.KindObjectLiteralExpression
}

// addedTo returns what is pushed to an array, or assigned to a member of an object.
func addedTo(file *source.File, declaration *tsgo.Node) (added []*tsgo.Node) {
	for _, reference := range References(file, declaration) {
		member := source.Parent(reference)
		if family(member.Kind) != tsgo.KindIdentifier || source.Unwrap(member.Expression()) != reference {
			continue
		}
		switch user := source.Parent(member); user.Kind {
		case tsgo.KindCallExpression:
			if slices.Contains([]string{"push", "unshift", "splice"}, Name(member)) {
				added = append(added, user.Arguments()...)
			}
		case tsgo.KindBinaryExpression:
			if tsgo.IsAssignmentOperator(user.Operator()) && source.Unwrap(user.Left()) == member {
				added = append(added, user.Right())
			}
		default:
		}
	}
	return added
}
