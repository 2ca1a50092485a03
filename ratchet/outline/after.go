package outline

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// ResultTests returns what is asked of a site's result before anything is
// changed, there or in the callers. For a site that is itself a change, any test is too late.
func (s *Site) ResultTests() []*Test {
	if s.Gravity() >= Changing {
		return nil
	}
	var tests []*Test
	for _, next := range s.following() {
		found := slices.Concat(next.frame.scan(next.node, false), next.frame.choices(next.node))
		change := next.frame.firstChange(next.node)
		for _, test := range found {
			if (change == nil || test.Frame != next.frame || test.Node.Pos() < change.Pos()) && !test.Switched && test.reads(s) {
				tests = append(tests, test)
			}
		}
		if change != nil {
			break
		}
	}
	return tests
}

// following lists the statement that holds the site and those that run after it.
func (s *Site) following() []visit {
	var statements []visit
	for f, node := s.Frame, s.Node; f != nil && node != nil; f, node = f.caller, f.call {
		for first := true; node != f.Node && node.Parent != nil; node = node.Parent {
			if node.Parent.Kind != tsgo.KindBlock {
				continue
			}
			siblings := node.Parent.Statements()
			start := slices.Index(siblings, node)
			if !first {
				start++
			}
			for _, sibling := range siblings[start:] {
				statements = append(statements, visit{f, sibling})
			}
			first = false
		}
	}
	return statements
}

// choices returns the tests by which a statement hands on a value, or part of a list.
func (f *Frame) choices(statement *tsgo.Node) []*Test {
	var tests []*Test
	source.Walk(statement, func(node *tsgo.Node) bool {
		switch {
		case node.Kind == tsgo.KindConditionalExpression:
			tests = append(tests, f.split(node.Condition(), node, Condition, 0)...)
		case node.Kind == tsgo.KindCallExpression && f.Words.Comparisons.Spells(source.DottedName(node)):
			tests = append(tests, &Test{Frame: f, Node: node, Guard: node})
		}
		return !f.isLogging(node)
	})
	return tests
}

func (f *Frame) firstChange(statement *tsgo.Node) *tsgo.Node {
	for _, site := range f.Sites() {
		if statement.Holds(site.Node) && site.Gravity() == Changing {
			return site.Node
		}
	}
	return nil
}

// reads reports whether the test looks at what a site gave.
func (t *Test) reads(site *Site) bool {
	c := collector{}.of(t.Frame, t.Node)
	for f, node := site.Frame, site.Node; f != nil && node != nil; f, node = f.caller, f.call {
		if c.seen[visit{f, node}] {
			return true
		}
	}
	return false
}
