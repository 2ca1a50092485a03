// Package rules compiles and matches the `rule:` of a detector's manifest.
//
// A rule is text (regular expressions), code (package pattern) or a flow
// (package flow). This package tells them apart and runs all of a file's rules
// together. It knows no detector by name.
package rules

import (
	"gopkg.in/yaml.v3"

	"prevent/rules/pattern"
)

type (
	// SetFile is a YAML file of named sets.
	SetFile = pattern.SetFile
	// Sets are the named lists of patterns that rules share.
	Sets = pattern.Sets
)

// NewSets returns the sets of the files that load gives. It is called when a set is first needed.
func NewSets(load func() ([]SetFile, error)) *Sets { return pattern.NewSets(load) }

// Rule is a manifest's rule. It is safe for concurrent use.
type Rule struct {
	pattern *pattern.Pattern
}

// Compile reads a rule's YAML. It parses no code, expression or set: Validate and matching do.
func Compile(node *yaml.Node, sets *Sets) (*Rule, error) {
	compiled, err := pattern.Compile(node, sets)
	if err != nil {
		return nil, err
	}
	return &Rule{pattern: compiled}, nil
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
func (r *Rule) Validate() error { return r.pattern.Validate() }

// NeedsSyntax is false for a rule that reads text alone, and so applies to any text file.
func (r *Rule) NeedsSyntax() bool { return !r.pattern.IsText() }

// IsFlow reports whether the rule follows data.
func (r *Rule) IsFlow() bool { return false }
