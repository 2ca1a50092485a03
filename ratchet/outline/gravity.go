package outline

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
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
	if s.gravity == nil {
		s.gravity = new(s.weigh())
	}
	return *s.gravity
}

func (s *Site) weigh() int {
	words := s.Frame.Words
	name := code.LastName(s.Name)
	isCall := s.Node.Kind == tsgo.KindCallExpression || s.Node.Kind == tsgo.KindTaggedTemplateExpression
	switch {
	case s.IsRoute():
		return Dangerous
	case (words.Dangerous.Spells(name) && !s.isRegexpExec() || s.isSink()) && !s.IsConstant():
		return Dangerous
	case words.Pure.Spells(name), words.Comparisons.Spells(name), words.Transparent.Spells(name), words.Narrowing.Spells(name),
		strings.HasSuffix(name, "Error"), source.Parent(s.Node).Kind == tsgo.KindThrowStatement:
		return Harmless
	case isCall && words.ChangeStems.Begins(name), name == "[]=" && !s.IsConstant():
		return Changing
	case isCall && words.ReadStems.Begins(name):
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

// isSink leaves out the kinds of sink, such as files and queries by object, that are mostly given what is no constant.
func (s *Site) isSink() bool {
	return s.Name != Return && slices.ContainsFunc([]string{"shell", "code", "sql", "html"}, func(kind string) bool { return s.Frame.Code.IsSink(kind, s.Node) })
}
