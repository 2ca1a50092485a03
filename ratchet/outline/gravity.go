package outline

import (
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// The degrees of Gravity.
const (
	Harmless = iota
	Plain
	Reading
	Changing
	Dangerous
)

// Gravity is how likely the site is to be what a fix protects.
func (s *Site) Gravity() int {
	words := Words()
	name := lastSegment(s.Name)
	isCall := s.Node.Kind == tsgo.KindCallExpression || s.Node.Kind == tsgo.KindTaggedTemplateExpression
	switch {
	case s.IsRoute():
		return Dangerous
	case words.Names.Dangerous.Has(name) && !s.IsConstant() && !s.isRegexpExec():
		return Dangerous
	case words.Names.Pure.Has(name), words.Names.Comparisons.Has(name), words.Names.Transparent.Has(name), words.Names.Narrowing.Has(name),
		strings.HasSuffix(name, "Error"), source.Parent(s.Node).Kind == tsgo.KindThrowStatement:
		return Harmless
	case isCall && words.Stems.Changes.In(name), name == "[]=" && !s.IsConstant():
		return Changing
	case isCall && words.Stems.Reads.In(name):
		return Reading
	}
	return Plain
}

func (s *Site) isRegexpExec() bool {
	if s.Node.Kind != tsgo.KindCallExpression {
		return false
	}
	object, name, _ := source.Member(s.Node.Expression())
	return name == "exec" && s.Frame.File.Value(object).Kind == tsgo.KindRegularExpressionLiteral
}
