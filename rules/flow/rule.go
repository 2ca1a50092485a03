package flow

import (
	"cmp"
	"slices"
	"sync"

	"gopkg.in/yaml.v3"

	"prevent/engine/code"
	"prevent/engine/plumbing/yamlfile"
)

// Rule is the value of a manifest's `flow`.
type Rule struct {
	node      *yaml.Node
	knowledge *code.Knowledge
	// syntax recognises text in the sink's language. It is nil where any text will do.
	syntax code.LazyRegexp
	// at says where a finding stands: at its "sink", where the value goes into its "text", or at the "call" that hands it to a wrapper.
	at string
	// trustsAdmins casts doubt on data that only an administrator can send.
	trustsAdmins bool
	lists        func() (*lists, error)
}

type ruleSpec struct {
	Sources, Sinks, Sanitizers, Guards []yaml.Node
	Syntax, At                         string
	TrustsAdmins                       bool `yaml:"trusts_admins"`
}

// lists are a rule's entries with its sets expanded, and all of them as written.
type lists struct{ sources, sinks, sanitizers, guards, written []*code.Entry }

// Compile reads a rule. Its patterns and sets are read when first needed.
func Compile(node *yaml.Node, knowledge *code.Knowledge) (*Rule, error) {
	var spec ruleSpec
	if err := yamlfile.Decode(node, &spec); err != nil {
		return nil, err
	}
	if len(spec.Sources) == 0 || len(spec.Sinks) == 0 {
		return nil, yamlfile.Errorf(node, "a flow needs sources and sinks")
	}
	if !slices.Contains([]string{"", "sink", "text", "call"}, spec.At) {
		return nil, yamlfile.Errorf(yamlfile.At(node, "at"), "at must be sink, text or call")
	}
	r := &Rule{node: node, knowledge: knowledge, at: spec.At, trustsAdmins: spec.TrustsAdmins}
	if spec.Syntax != "" {
		r.syntax = code.NewRegexp(spec.Syntax)
	}
	r.lists = sync.OnceValues(func() (*lists, error) { return r.read(spec) })
	return r, nil
}

func (r *Rule) read(spec ruleSpec) (l *lists, err error) {
	var written []*code.Entry
	list := func(nodes []yaml.Node, misfit func(*code.Entry) string) (entries []*code.Entry) {
		if err == nil {
			entries, err = code.ReadEntries("", nodes, code.Options{})
		}
		if written = append(written, entries...); err == nil {
			entries, err = r.knowledge.Expand(entries)
		}
		for _, e := range entries {
			if problem := misfit(e); err == nil && problem != "" {
				err = e.Errorf("%s", problem)
			}
		}
		return entries
	}
	l = &lists{
		sources: list(spec.Sources, sourceMisfit), sinks: list(spec.Sinks, sinkMisfit),
		sanitizers: list(spec.Sanitizers, sanitizerMisfit), guards: list(spec.Guards, guardMisfit),
	}
	l.written = written
	return l, cmp.Or(r.knowledge.Check(written), err)
}

func sourceMisfit(e *code.Entry) string {
	if e.Parameter == nil && !e.Unproven && !e.IsOneOf(code.TermName, code.TermMember, code.TermCall, code.TermNew) {
		return "a source must be a name, a member, a call or a parameter"
	}
	return ""
}

func sinkMisfit(e *code.Entry) string {
	switch {
	case e.Text != nil:
	case !e.IsOneOf(code.TermCall, code.TermNew, code.TermAttribute) && (!e.IsOneOf(code.TermBinary) || e.Term.Operator != "="):
		return "a sink must be a call, an assignment or a JSX attribute"
	case len(e.Values) == 0:
		return "a sink must capture the value that matters, as in exec($COMMAND)"
	}
	return ""
}

func sanitizerMisfit(e *code.Entry) string {
	if e.Parameter != nil || e.Term != nil && !e.IsOneOf(code.TermMember, code.TermCall, code.TermNew, code.TermObject) {
		return "a sanitizer must be a call, a member or an object, or one of after, without, schema"
	}
	return ""
}

func guardMisfit(e *code.Entry) string {
	if !e.IsOneOf(code.TermCall, code.TermBinary, code.TermIndex, code.TermMember, code.TermNot) || len(e.Values) == 0 {
		return "a guard must be a condition that captures the value it checks, as in isValid($X)"
	}
	return ""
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
	return r.knowledge.Validate(l.written)
}
