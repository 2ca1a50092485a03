package pattern

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// SameCode reports whether two nodes differ in nothing but layout, quotes, types and parentheses.
func SameCode(a, b *tsgo.Node) bool {
	if a, b = source.Unwrap(a), source.Unwrap(b); a == b {
		return true
	}
	if objectA, nameA, ok := source.Member(a); ok {
		objectB, nameB, ok := source.Member(b)
		return ok && nameA == nameB && SameCode(objectA, objectB)
	}
	sameKind := a.Kind == b.Kind || family(a.Kind) == tsgo.KindStringLiteral && family(b.Kind) == tsgo.KindStringLiteral
	return sameKind && leafText(a) == leafText(b) && slices.EqualFunc(parts(a), parts(b), SameCode)
}

// parts returns the children of a node that bear on what it does.
func parts(node *tsgo.Node) (children []*tsgo.Node) {
	modifiers := node.ModifierNodes()
	node.ForEachChild(func(child *tsgo.Node) bool {
		switch child.Kind {
		case tsgo.KindQuestionDotToken, tsgo.KindQuestionToken, tsgo.KindColonToken, tsgo.KindExclamationToken, tsgo.KindTypeParameter:
		default:
			if !tsgo.IsType(child) && !slices.Contains(modifiers, child) {
				children = append(children, child)
			}
		}
		return false
	})
	return children
}

// leafText returns what distinguishes a node from others of its kind with the same parts.
func leafText(node *tsgo.Node) string {
	switch node.Kind {
	case tsgo.KindIdentifier, tsgo.KindPrivateIdentifier, tsgo.KindStringLiteral, tsgo.KindNumericLiteral, tsgo.KindBigIntLiteral,
		tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindTemplateHead, tsgo.KindTemplateMiddle, tsgo.KindTemplateTail,
		tsgo.KindRegularExpressionLiteral:
		return node.Text()
	case tsgo.KindJsxText:
		return strings.Join(strings.Fields(node.JsxText()), " ")
	case tsgo.KindPrefixUnaryExpression, tsgo.KindPostfixUnaryExpression:
		return node.Operator().String()
	default:
		return ""
	}
}

// keyAndValue splits a property, a destructuring element or an attribute. A spread has no key, and a bare attribute no value.
func keyAndValue(node *tsgo.Node) (key, value *tsgo.Node) {
	switch node.Kind {
	case tsgo.KindSpreadAssignment, tsgo.KindJsxSpreadAttribute:
		return nil, node.Expression()
	case tsgo.KindShorthandPropertyAssignment:
		return node.Name(), node.Name()
	case tsgo.KindPropertyAssignment, tsgo.KindJsxAttribute:
		return node.Name(), node.Initializer()
	case tsgo.KindBindingElement:
		if node.IsRest() {
			return nil, node.Name()
		}
		return node.PropertyNameOrName(), node.Name()
	default:
		return node.Name(), node // a method
	}
}

func keyName(key *tsgo.Node) string {
	switch key.Kind {
	case tsgo.KindJsxNamespacedName:
		return key.Text()
	case tsgo.KindComputedPropertyName:
		name, _ := source.StringValue(key.Expression())
		return name
	default:
		return leafText(key)
	}
}

func openingTag(element *tsgo.Node) *tsgo.Node {
	if element.Kind == tsgo.KindJsxElement {
		return element.OpeningElement()
	}
	return element
}

// tagChildren leaves out blank text and comments.
func tagChildren(element *tsgo.Node) []*tsgo.Node {
	if element.Kind != tsgo.KindJsxElement {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(element.Children().Nodes), func(child *tsgo.Node) bool {
		return child.Kind == tsgo.KindJsxText && leafText(child) == "" || child.Kind == tsgo.KindJsxExpression && child.Expression() == nil
	})
}

// typeName returns the last name of a type, without its arguments. A union goes by its first member.
func typeName(node *tsgo.Node) string {
	switch {
	case node == nil:
		return ""
	case node.Kind == tsgo.KindUnionType, node.Kind == tsgo.KindIntersectionType:
		name := ""
		node.ForEachChild(func(first *tsgo.Node) bool {
			name = typeName(first)
			return true
		})
		return name
	case node.Kind != tsgo.KindTypeReference:
		return node.Kind.String()
	}
	return node.TypeName().Text()
}

// Name returns the last name of a variable, member, call, declaration, property or tag, or a string's value. Others have none.
func Name(node *tsgo.Node) string {
	switch node = source.Unwrap(node); node.Kind {
	case tsgo.KindIdentifier, tsgo.KindPrivateIdentifier, tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral:
		return node.Text()
	case tsgo.KindElementAccessExpression:
		_, name, _ := source.Member(node)
		return name
	case tsgo.KindCallExpression, tsgo.KindNewExpression, tsgo.KindAwaitExpression, tsgo.KindDecorator:
		return Name(node.Expression())
	case tsgo.KindTaggedTemplateExpression:
		return Name(node.Tag())
	case tsgo.KindJsxElement, tsgo.KindJsxSelfClosingElement, tsgo.KindJsxOpeningElement:
		return Name(openingTag(node).TagName())
	}
	if tsgo.IsFunction(node) {
		return code.LastName(source.OwnName(node))
	}
	if name := node.Name(); name != nil {
		return keyName(name)
	}
	return ""
}
