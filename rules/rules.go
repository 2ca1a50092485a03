// Package rules compiles and matches the `rule:` of a detector's manifest.
package rules

import (
	"regexp"
	"sync"

	tsgo "github.com/microsoft/typescript-go/prevent"
	"gopkg.in/yaml.v3"

	"prevent/engine/contract"
	"prevent/engine/source"
	"prevent/engine/yamlfile"
)

// SetFile is one YAML file of named sets.
type SetFile struct {
	Path string
	Data []byte
}

// Sets are the named lists of patterns that rules share.
type Sets struct{ load func() ([]SetFile, error) }

// NewSets returns the sets of the files that load gives.
func NewSets(load func() ([]SetFile, error)) *Sets { return &Sets{load} }

// Rule is a manifest's rule.
type Rule struct {
	regex func() (*regexp.Regexp, error)
}

// Match is one place where a rule holds.
type Match struct {
	Rule       int
	File       *source.File
	Node       *tsgo.Node
	Start, End int
	Captures   map[string]string
	Trace      []contract.Step
	Weak       bool
}

// Gap is a file that a rule could not judge in full.
type Gap struct {
	Rule         int
	File, Reason string
}

// Changed is a changed file, and its path in the base.
type Changed struct{ Path, BasePath string }

// WithConstraints joins a manifest's `constraints` to its `rule`.
func WithConstraints(rule, _ *yaml.Node) *yaml.Node { return rule }

// Compile reads a rule.
func Compile(node *yaml.Node, _ *Sets) (*Rule, error) {
	regex := yamlfile.Value(node, "regex")
	if regex == nil {
		return nil, yamlfile.Errorf(node, "expected a regex")
	}
	return &Rule{sync.OnceValues(func() (*regexp.Regexp, error) { return regexp.Compile(regex.Value) })}, nil
}

// Validate compiles the whole rule now.
func (r *Rule) Validate() error {
	_, err := r.regex()
	return err
}

// NeedsSyntax is false for a rule that reads text alone.
func (r *Rule) NeedsSyntax() bool { return false }

// IsFlow reports whether the rule follows data.
func (r *Rule) IsFlow() bool { return false }

// Matcher runs rules.
type Matcher struct{ rules []*Rule }

// NewMatcher returns a matcher for the files of project.
func NewMatcher(_ *source.Project, rules []*Rule) *Matcher { return &Matcher{rules} }

// Match runs the active rules on a file.
func (m *Matcher) Match(file *source.File, active []bool) (matches []Match, gaps []Gap) {
	for i, rule := range m.rules {
		if !active[i] {
			continue
		}
		regex, err := rule.regex()
		if err != nil {
			gaps = append(gaps, Gap{i, file.Path, err.Error()})
			continue
		}
		for _, span := range regex.FindAllStringIndex(file.Text, -1) {
			matches = append(matches, Match{Rule: i, File: file, Start: span[0], End: span[1]})
		}
	}
	return matches, gaps
}

// Callers returns the unchanged files that the flow rules must also read.
func (m *Matcher) Callers(_ *source.Project, _ []Changed, _ []bool) ([]string, []Gap) {
	return nil, nil
}
