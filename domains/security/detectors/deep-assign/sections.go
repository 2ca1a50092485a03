package deepassign

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
	"prevent/rules/pattern"
)

// setsEntry reports whether `table[section][name] = value`, whose first step is read, takes its name and value from outside too.
func (g *graph) setsEntry(read, assignment *tsgo.Node) bool {
	name := keyOf(source.Unwrap(assignment.Left()))
	return assignment.Operator() == tsgo.KindEqualsToken && !pattern.SameCode(name, keyOf(read)) &&
		g.isGiven(name) && code.Has(assignment.Right(), g.isGiven) && source.EnclosingFunction(read) == source.EnclosingFunction(assignment)
}

// isGiven holds for a piece of parsed text, and for a parameter of a function that is named as a setter.
func (g *graph) isGiven(node *tsgo.Node) bool {
	return g.MayBe(node, func(value *tsgo.Node) bool {
		g.steps++
		switch value.Kind {
		case tsgo.KindElementAccessExpression:
			return g.isParsed(value.Expression())
		case tsgo.KindCallExpression:
			text, _, isMethod := source.Member(value.Expression())
			return isMethod && text.Kind == tsgo.KindElementAccessExpression && g.isParsed(text.Expression()) // match[1].trim()
		case tsgo.KindIdentifier:
			switch declaration := g.File.Declaration(value); {
			case declaration == nil:
			case declaration.Kind == tsgo.KindBindingElement:
				list := declaration.Parent.Parent.Initializer()
				return list != nil && g.isParsed(list)
			case declaration.Kind == tsgo.KindParameter:
				return g.words.Setters.Begins(source.OwnName(declaration.Parent))
			}
		default:
		}
		return false
	})
}

func (g *graph) isParsed(list *tsgo.Node) bool {
	return g.MayBe(list, func(value *tsgo.Node) bool {
		return value.Kind == tsgo.KindCallExpression && slices.Contains([]string{"split", "match", "exec"}, pattern.Name(value))
	})
}

func (g *graph) hasNoPrototype(table *tsgo.Node) bool {
	return g.MayBe(table, func(value *tsgo.Node) bool {
		return value.Kind == tsgo.KindCallExpression && !makesOrdinaryObject(value)
	})
}
