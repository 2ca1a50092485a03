package outline

import (
	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// Same is the Pattern of a test that lets its site run where two values are equal.
const Same = "same"

// Pattern says how a test is built and on which answer the site runs, with no name in it. It is "" for a call of a function.
func (t *Test) Pattern() string {
	var pattern string
	switch terms := t.Near(); {
	case t.Role != Condition || t.Callee() != "":
		return ""
	case t.IsPresence():
		pattern = "flag"
	case terms["<"]:
		pattern = "order"
	case len(terms.Sorted(IsLiteral)) > 0:
		pattern = "literal"
	case terms["=="] && comparesValues(t.Node):
		pattern = Same
	default:
		pattern = "other"
	}
	switch _, passes := t.Sense(); {
	case passes < 0:
		return "not-" + pattern
	case passes == 0:
		return "maybe-" + pattern
	}
	return pattern
}

// WantsDifference reports whether the site runs only where two values differ, which ties it to nobody.
func (t *Test) WantsDifference() bool { return t.Pattern() == "not-"+Same }

// comparesValues tells `a.owner === b` from `list.indexOf(a) === -1`.
func comparesValues(node *tsgo.Node) bool {
	left, right, _, compares := code.Comparison(node)
	return compares && source.DottedName(left) != "" && source.DottedName(right) != ""
}

func (f *Frame) comparesItself(node *tsgo.Node) bool {
	return comparesValues(node) && node.Left().Kind == tsgo.KindPropertyAccessExpression &&
		f.File.TextOf(node.Left()) == f.File.TextOf(node.Right())
}
