package outline

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// MayDoWithout reports whether the site's first-party callee may have no need
// of an option: it never names the key, or it gives the key that value itself.
func (s *Site) MayDoWithout(key, value string) bool {
	if !isCall(s.Node) {
		return false
	}
	callee := s.Frame.Helper(s.Node)
	if callee == nil {
		return false
	}
	file := callee.File
	is := func(node *tsgo.Node) bool { return node != nil && file.TextOf(source.Unwrap(node)) == value }
	found := !strings.Contains(file.TextOf(callee.Node), key)
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		switch node.Kind {
		case tsgo.KindBindingElement:
			found = found || source.KeyOf(node) == key && is(node.Initializer())
		case tsgo.KindPropertyAssignment:
			found = found || source.NameOf(node) == key && is(node.Initializer())
		case tsgo.KindBinaryExpression:
			// `options.strict ?? true`, or `options.strict !== false`.
			if value != "" && code.LastName(source.DottedName(node.Left())) == key {
				found = found || is(node.Right()) == (node.Operator() == tsgo.KindQuestionQuestionToken) && isBoolean(source.Unwrap(node.Right()))
			}
		default:
		}
		return !found
	})
	return found
}

// Lacks reports whether the site has no input at a position, counted from 1, or an empty one.
func (s *Site) Lacks(position int) bool {
	for i, input := range s.Inputs {
		if input.Kind == tsgo.KindSpreadElement {
			return false
		}
		if value := s.Frame.File.Value(input); i+1 == position {
			return isUndefined(value) || value.Kind == tsgo.KindNullKeyword ||
				value.Kind == tsgo.KindObjectLiteralExpression && len(s.Near(input)) == 0
		}
	}
	return true
}

// HasUnreadSpread reports whether an object among the inputs takes in another whose keys cannot be seen.
func (s *Site) HasUnreadSpread() bool {
	return slices.ContainsFunc(s.Inputs, func(input *tsgo.Node) bool {
		return code.Has(s.Frame.File.Value(input), func(node *tsgo.Node) bool {
			if node.Kind != tsgo.KindSpreadAssignment || s.Frame.Helper(code.Bare(s.Frame.File.Value(node.Expression()))) != nil {
				return false
			}
			c := collector{helpers: true}.of(s.Frame, node.Expression())
			return !s.Frame.isConstant(node.Expression()) && len(c.terms.Sorted(IsKey)) == 0
		})
	})
}

// HasTag reports whether an input is a tagged template, whose tag may escape what is put into it.
func (s *Site) HasTag() bool {
	return slices.ContainsFunc(s.Inputs, func(input *tsgo.Node) bool {
		value := s.Frame.File.Value(input)
		return value.Kind == tsgo.KindTaggedTemplateExpression && !code.IsRaw(value)
	})
}

// Receiver returns the terms of the object that the site calls a method of.
func (s *Site) Receiver() Terms {
	if !isCall(s.Node) {
		return nil
	}
	object, _, _ := source.Member(s.Node.Expression())
	return collector{filtering: true}.of(s.Frame, object).terms
}

// SharesCallee reports whether two sites of one function call the same thing on the same object.
func (s *Site) SharesCallee(other *Site) bool {
	if !isCall(s.Node) || !isCall(other.Node) {
		return s.Name == other.Name
	}
	return s.Name == other.Name && source.DottedName(s.Node.Expression()) == source.DottedName(other.Node.Expression())
}

func isBoolean(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindTrueKeyword || node.Kind == tsgo.KindFalseKeyword
}

func isUndefined(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindVoidExpression || code.IsName(node, "undefined")
}
