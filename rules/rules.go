// Package rules compiles and matches the `rule:` of a detector's manifest.
//
// A rule is text (regular expressions), code (package pattern) or a flow
// (package flow). This package tells them apart and runs all of a file's rules
// together. It knows no detector by name.
package rules

import (
	"gopkg.in/yaml.v3"

	"prevent/engine/code"
	"prevent/engine/plumbing/yamlfile"
	"prevent/rules/flow"
	"prevent/rules/pattern"
)

// Sets are the named lists of patterns that rules share.
type Sets struct {
	pattern   *pattern.Sets
	knowledge *code.Knowledge
}

// NewSets returns the sets in some knowledge.
func NewSets(knowledge *code.Knowledge) *Sets {
	return &Sets{pattern.NewSets(knowledge.SetFiles), knowledge}
}

// Patterns returns the sets as pattern rules read them.
func (s *Sets) Patterns() *pattern.Sets { return s.pattern }

// Rule is a manifest's rule: a pattern or a flow. It is safe for concurrent use.
type Rule struct {
	pattern *pattern.Pattern
	flow    *flow.Rule
}

// Compile reads a rule's YAML. It parses no code, expression or set: Validate and matching do.
func Compile(node *yaml.Node, sets *Sets) (rule *Rule, err error) {
	if sets == nil {
		sets = NewSets(code.NewKnowledge(nil))
	}
	rule = &Rule{}
	switch lists := yamlfile.Value(node, "flow"); {
	case lists == nil:
		rule.pattern, err = pattern.Compile(node, sets.pattern)
	case len(node.Content) > 2:
		err = yamlfile.Errorf(node, "flow stands alone in a rule; put conditions on its sources and sinks")
	default:
		rule.flow, err = flow.Compile(lists, sets.knowledge)
	}
	if err != nil {
		return nil, err
	}
	return rule, nil
}

// WithConstraints joins the `constraints` that stand beside a rule to it. They may be nil.
func WithConstraints(rule, constraints *yaml.Node) *yaml.Node {
	if constraints == nil || constraints.IsZero() {
		return rule
	}
	key := func(name string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: name, Line: rule.Line} }
	return &yaml.Node{Kind: yaml.MappingNode, Line: rule.Line, Content: []*yaml.Node{
		key("any"), {Kind: yaml.SequenceNode, Line: rule.Line, Content: []*yaml.Node{rule}},
		key("constraints"), constraints,
	}}
}

// Validate compiles the whole rule now.
func (r *Rule) Validate() error {
	if r.IsFlow() {
		return r.flow.Validate()
	}
	return r.pattern.Validate()
}

// NeedsSyntax is false for a rule that reads text alone, and so applies to any text file.
func (r *Rule) NeedsSyntax() bool { return r.IsFlow() || !r.pattern.IsText() }

// IsFlow reports whether the rule follows data.
func (r *Rule) IsFlow() bool { return r.flow != nil }
