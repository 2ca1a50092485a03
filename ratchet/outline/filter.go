package outline

import (
	"maps"
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// Filters is Terms and Chain without what cannot narrow a query: the fields
// that it selects, sorts by or writes, a negation, and one alternative of several.
// A relation that is picked by its id also gives a term such as `team:id`.
func (s *Site) Filters() Terms {
	if s.filters == nil {
		s.filters = s.gather(collector{helpers: true, filtering: true})
		maps.Copy(s.filters, s.chain(collector{helpers: true, filtering: true}))
	}
	return s.filters
}

// filterKey gathers a property that does not narrow a query as a whole, and reports whether it is one.
func (c *collector) filterKey(f *Frame, property *tsgo.Node) bool {
	name, value := source.NameOf(property), code.PropertyValue(property)
	if property.Name().Kind == tsgo.KindComputedPropertyName {
		name = source.DottedName(property.Name().Expression()) // `[Op.or]`
	}
	switch names, held := f.Words, f.File.Value(value); {
	case names.Alternatives.Spells(name) && held.Kind == tsgo.KindArrayLiteralExpression:
		c.common(f, held.Elements())
	case names.Shaping.Spells(name):
		// A joined table's own filter may narrow the whole.
		source.Walk(held, func(inner *tsgo.Node) bool {
			if inner.Kind == tsgo.KindPropertyAssignment && f.isFilter(inner) {
				c.value(f, inner)
			}
			return true
		})
	case names.Loosening.Spells(name), names.Writing.Spells(name) && slices.ContainsFunc(property.Parent.Properties(), f.isFilter):
	default:
		if code.Property(held, "id") != nil {
			c.terms[plainName(name)+":id"] = true
		}
		return false
	}
	return true
}

// filterCall is filterKey for the calls of a query builder.
func (c *collector) filterCall(f *Frame, call *tsgo.Node, name string) bool {
	object, _, isMethod := source.Member(call.Expression())
	switch names := f.Words; {
	case names.Alternatives.Spells(name) && len(call.Arguments()) > 1:
		c.common(f, call.Arguments())
	case names.Loosening.Spells(name), isMethod && names.Shaping.Spells(name):
	default:
		return false
	}
	c.value(f, object)
	return true
}

// common gathers what every one of the alternatives has.
func (c *collector) common(f *Frame, alternatives []*tsgo.Node) {
	var shared Terms
	for i, alternative := range alternatives {
		branch := *c
		branch.terms, branch.seen = Terms{}, maps.Clone(c.seen)
		branch.value(f, alternative)
		if c.steps = branch.steps; i == 0 {
			shared = branch.terms
		}
		maps.DeleteFunc(shared, func(term string, _ bool) bool { return !branch.terms[term] })
	}
	maps.Copy(c.terms, shared)
}

func (f *Frame) isFilter(property *tsgo.Node) bool {
	return f.Code.Known().Filters.Match(source.NameOf(property))
}
