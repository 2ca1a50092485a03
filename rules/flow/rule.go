package flow

import (
	"cmp"
	"slices"
	"sync"

	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/yamlfile"
	"prevent/rules/pattern"
)

// Rule is the value of a manifest's `flow`.
type Rule struct {
	node *yaml.Node
	sets *Sets
	// syntax recognises text in the sink's language. It is nil where any text will do.
	syntax lazyRegexp
	lists  func() (*lists, error)
}

type ruleSpec struct {
	Sources, Sinks, Sanitizers, Guards []yaml.Node
	Syntax                             string
}

// lists are a rule's entries with its sets expanded, and all of them as written.
type lists struct{ sources, sinks, sanitizers, guards, written []*entry }

// Compile reads a rule. Its patterns and sets are read when first needed.
func Compile(node *yaml.Node, sets *Sets) (*Rule, error) {
	var spec ruleSpec
	if err := yamlfile.Decode(node, &spec); err != nil {
		return nil, err
	}
	if len(spec.Sources) == 0 || len(spec.Sinks) == 0 {
		return nil, yamlfile.Errorf(node, "a flow needs sources and sinks")
	}
	if sets == nil {
		sets = NewSets(func() ([]pattern.SetFile, error) { return nil, nil })
	}
	r := &Rule{node: node, sets: sets}
	if spec.Syntax != "" {
		r.syntax = newRegexp(spec.Syntax)
	}
	r.lists = sync.OnceValues(func() (*lists, error) { return r.read(spec) })
	return r, nil
}

func (r *Rule) read(spec ruleSpec) (l *lists, err error) {
	var written []*entry
	list := func(nodes []yaml.Node, misfit func(*entry) string) (entries []*entry) {
		if err == nil {
			entries, err = readEntries("", nodes, options{})
		}
		if written = append(written, entries...); err == nil {
			entries, err = r.sets.expand(entries)
		}
		for _, e := range entries {
			if problem := misfit(e); err == nil && problem != "" {
				err = e.errorf("%s", problem)
			}
		}
		return entries
	}
	l = &lists{
		sources: list(spec.Sources, sourceMisfit), sinks: list(spec.Sinks, sinkMisfit),
		sanitizers: list(spec.Sanitizers, sanitizerMisfit), guards: list(spec.Guards, guardMisfit),
	}
	l.written = written
	return l, cmp.Or(r.sets.engineFault(), r.sets.visit(written, nil, anyEntry), err)
}

func sourceMisfit(e *entry) string {
	if e.parameter == nil && !e.isOneOf(termName, termMember, termCall, termNew) {
		return "a source must be a name, a member, a call or a parameter"
	}
	return ""
}

func sinkMisfit(e *entry) string {
	switch {
	case !e.isOneOf(termCall, termNew, termAttribute) && (!e.isOneOf(termBinary) || e.term.operator != "="):
		return "a sink must be a call, an assignment or a JSX attribute"
	case len(e.values) == 0:
		return "a sink must capture the value that matters, as in exec($COMMAND)"
	}
	return ""
}

func sanitizerMisfit(e *entry) string {
	if e.parameter != nil || e.term != nil && !e.isOneOf(termMember, termCall, termNew, termObject) {
		return "a sanitizer must be a call, a member or an object, or one of after, without, schema"
	}
	return ""
}

func guardMisfit(e *entry) string {
	if !e.isOneOf(termCall, termBinary, termIndex, termMember, termNot) || len(e.values) == 0 {
		return "a guard must be a condition that captures the value it checks, as in isValid($X)"
	}
	return ""
}

func (e *entry) isOneOf(kinds ...termKind) bool {
	return e.parameter == nil && e.term != nil && slices.Contains(kinds, e.term.kind)
}

// Validate compiles the whole rule and the sets now.
func (r *Rule) Validate() error {
	l, err := r.lists()
	if err != nil {
		return err
	}
	if r.syntax != nil {
		if _, err := r.syntax(); err != nil {
			return yamlfile.Errorf(yamlfile.At(r.node, "syntax"), "syntax: %v", err)
		}
	}
	return r.sets.visit(l.written, engineSets, func(e *entry) error { return cmp.Or(e.checkLazyParts(), r.sets.checkCycle(e)) })
}
