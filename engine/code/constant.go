package code

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// IsConstant reports whether every value that an expression can have is written in the program. It reads no other file.
func (u *Unit) IsConstant(node *tsgo.Node) bool { return u.IsConstantGiven(node, nil) }

// IsConstantGiven is IsConstant for one call of the function around node. given says whether a parameter then gets a constant.
func (u *Unit) IsConstantGiven(node *tsgo.Node, given func(parameter *tsgo.Node) bool) bool {
	seen, constant := 0, true
	closure(node, func(*tsgo.Node) bool { return !constant }, func(node *tsgo.Node) []*tsgo.Node {
		needs, ok := u.constantIf(node)
		if !ok && given != nil && IsVariable(node) && u.File.Declaration(node) != nil {
			whole, _ := Destructured(u.File.Declaration(node))
			ok = whole.Kind == tsgo.KindParameter && given(whole)
		}
		seen++
		constant = ok && seen < maxFollowed
		return slices.DeleteFunc(needs, func(need *tsgo.Node) bool { return need == nil || IsLiteral(need) })
	})
	return constant
}

// isOurs answers `$<constant>`. Besides a constant, it takes what a module exports and the process's settings, which are not request data.
func (r Ref) isOurs() bool {
	value := r.Resolved(true)
	return value.Node != nil && (value.IsModule || IsName(value.Node, "process") || !isContainer(value.Node) && value.IsConstant(value.Node) ||
		value.Node.Kind == tsgo.KindEnumDeclaration)
}

// isPureMethod holds for a method whose result is made of its receiver and arguments alone.
func isPureMethod(name string) bool {
	return slices.Contains([]string{
		"join", "concat", "trim", "toUpperCase", "toLowerCase", "toString", "repeat", "slice", "replace", "split", "at", "pop", "shift", "filter",
	}, name)
}

// constantIf returns the expressions that must be constant for node to be, or false if it never is.
func (u *Unit) constantIf(node *tsgo.Node) (needs []*tsgo.Node, ok bool) {
	switch node.Kind {
	case tsgo.KindIdentifier:
		return u.constantVariable(node)
	case tsgo.KindConditionalExpression, tsgo.KindJsxExpression:
		return u.takenFrom(node), true
	case tsgo.KindBinaryExpression:
		if values := u.takenFrom(node); values != nil {
			return values, true
		}
		return []*tsgo.Node{node.Left(), node.Right()}, true
	case tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression:
		if values := u.memberValues(node); values != nil {
			return values, true
		}
		if u.isImportedEnumMember(node) {
			return nil, true
		}
		return []*tsgo.Node{node.Expression()}, true // any entry of a constant table
	case tsgo.KindCallExpression:
		if object, method, _ := source.Member(node.Expression()); isPureMethod(method) {
			return append([]*tsgo.Node{object}, node.Arguments()...), true
		}
		return nil, false
	case tsgo.KindPropertyAssignment, tsgo.KindShorthandPropertyAssignment, tsgo.KindSpreadAssignment:
		return []*tsgo.Node{PropertyValue(node)}, true
	case tsgo.KindTemplateExpression:
		return slices.Clone(node.Spans()), true
	case tsgo.KindArrayLiteralExpression:
		return slices.Clone(node.Elements()), true
	case tsgo.KindObjectLiteralExpression:
		return slices.Clone(node.Properties()), true
	case tsgo.KindTemplateSpan, tsgo.KindSpreadElement, tsgo.KindVoidExpression:
		return []*tsgo.Node{node.Expression()}, true
	case tsgo.KindPrefixUnaryExpression:
		return []*tsgo.Node{node.Operand()}, true
	case tsgo.KindBigIntLiteral, tsgo.KindRegularExpressionLiteral, tsgo.KindTemplateHead, tsgo.KindTemplateMiddle, tsgo.KindTemplateTail:
		return nil, true
	default:
		return nil, IsLiteral(node)
	}
}

func (u *Unit) constantVariable(identifier *tsgo.Node) ([]*tsgo.Node, bool) {
	name, declaration := identifier.Text(), u.File.Declaration(identifier)
	if declaration == nil {
		return nil, name == "undefined" || name == "__dirname" || name == "__filename"
	}
	if value := u.Ref(identifier, "").Resolved(true); value.IsModule && isFixed(declaration) {
		return nil, len(value.Key()) > 1 && isCapitals(value.Key()) // by convention, since the other file is not read
	}
	if declaration.Kind == tsgo.KindEnumDeclaration {
		return nil, true
	}
	values, all := u.Assigned(declaration)
	if all && slices.ContainsFunc(values, isContainer) {
		for _, write := range u.Index().Writes[declaration] {
			values = append(values, write.Value)
		}
	}
	return values, all
}

// isImportedEnumMember goes by convention: Kind.MEMBER.
func (u *Unit) isImportedEnumMember(member *tsgo.Node) bool {
	_, members, _ := u.Ref(member, "").Import()
	if len(members) != 2 {
		return false
	}
	enum, name := members[0], members[1]
	return enum != "" && isUpper(enum[0]) && enum != "Config" && enum != "Env" && isCapitals(name)
}

func isCapitals(name string) bool { return name == strings.ToUpper(name) }

func isContainer(node *tsgo.Node) bool {
	node = source.Unwrap(node)
	return node.Kind == tsgo.KindArrayLiteralExpression || node.Kind == tsgo.KindObjectLiteralExpression
}
