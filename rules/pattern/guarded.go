package pattern

import (
	"cmp"

	"gopkg.in/yaml.v3"

	"prevent/engine/code"
	"prevent/engine/plumbing/literal"
	"prevent/engine/plumbing/yamlfile"
)

// guardDepth is how many calls away a guard is looked for, in helpers and in callers.
const guardDepth = 3

// guardedBy compiles the relation of that name. It needs no words of the file, since the guard may stand in another.
func (c *compiler) guardedBy(node *yaml.Node) (clause, error) {
	passes := true
	if written := yamlfile.Value(node, "passes"); written != nil {
		var err error
		if passes, err = boolean(written); err != nil {
			return nil, err
		}
	}
	rule, err := c.rule(node, "passes")
	return check(func(s *search, v Value, rest next) bool {
		if v.Node == nil {
			return false
		}
		prover := code.Prover{Depth: guardDepth, Shows: func(u *code.Unit, fact code.Fact) bool {
			return s.matchesIn(u, rule, Value{Node: fact.Node}) && letsThrough(u, fact, passes)
		}}
		guarded := false
		if err := s.unit.Run(func() { guarded = prover.OnEveryWay(s.unit.Ref(v.Node, "")) }); err != nil {
			s.skipped, s.steps = cmp.Or(s.skipped, err), -1
		}
		return guarded && rest()
	}), err
}

// letsThrough reports whether a fact is that of a guard which could have refused, and did not.
func letsThrough(u *code.Unit, fact code.Fact, passes bool) bool {
	switch fact.Kind {
	case code.Tested:
		if equal, compares := code.Equality(fact.Node); compares {
			return (fact.Truth == equal) == passes
		}
		return fact.Truth == passes
	case code.Ran:
		call, _ := code.CallAt(fact.Node)
		return passes && u.Enforced(call)
	default:
		return fact.Kind == code.Passed
	}
}

// matchesIn tries a rule in any file. In another than the search's own, the captures so far are plain text.
func (s *search) matchesIn(u *code.Unit, rule clause, at Value) bool {
	if u == s.unit {
		return s.step() && rule.match(s, at, done)
	}
	there := &search{unit: u, file: u.File, text: literal.NewText(u.File.Text), steps: s.steps}
	defer there.text.Release()
	for _, capture := range s.captures {
		there.captures = append(there.captures, Capture{capture.Name, Value{text: s.content(capture.Value)}})
	}
	holds := rule.match(there, at, done)
	s.steps, s.err, s.skipped = there.steps, cmp.Or(s.err, there.err), cmp.Or(s.skipped, there.skipped)
	return holds
}
