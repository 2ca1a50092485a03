package flow

import (
	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
)

// analysis judges one file, on a model of its own.
type analysis struct {
	*group
	*code.Model
	active code.Mask
	// rough skips the guards, which cost the most, and so finds a few flows too many.
	rough bool
	// probing is set while asking only whether a call is handed a source.
	probing bool
	// opaque is the source that stands for all unseen values, in the analysis that looks for them.
	opaque code.Use
	// returning counts the functions whose results are being worked out.
	returning int

	values      code.Answers[valueKey, taints]
	returns     code.Answers[ref, taints]
	grounded    code.Answers[binding, taints]
	checks      code.Answers[*code.Facts, *checks]
	verdicts    code.Answers[outcome, []check]
	stores      code.Answers[ref, taints]
	admissions  code.Answers[*code.Route, []check]
	adminChecks code.Answers[*code.Route, code.Ref]
	schemas     code.Answers[schemaField, schemaAnswer]
	revisited   map[*tsgo.Node]int
	// asked counts the different fields that were asked of a node.
	asked map[*tsgo.Node]int
}

// valueKey is all that tells one ref of an analysis from another. The commonest question is worth a short key.
type valueKey struct {
	node   *tsgo.Node
	fields code.Fields
}

func (g *group) newAnalysis(model *code.Model, active code.Mask) *analysis {
	return &analysis{group: g, Model: model, active: active, rough: true, revisited: map[*tsgo.Node]int{}, asked: map[*tsgo.Node]int{}}
}

// sharpen ends the rough pass, and forgets what depends on guards.
func (a *analysis) sharpen() {
	a.rough, a.values, a.returns, a.grounded, a.stores = false, nil, nil, nil, nil
	clear(a.asked)
}

// ref is a value of the model within an analysis. Many of its methods use it only for its file.
type ref struct {
	*analysis
	code.Ref
}

func (a *analysis) of(value code.Ref) ref { return ref{a, value} }

func (r ref) ref(node *tsgo.Node, f code.Fields) ref { return r.of(r.Unit.Ref(node, f)) }

func (r ref) with(f code.Fields) ref { return r.of(r.With(f)) }

func (r ref) callee(call *tsgo.Node) ref { return r.of(r.Callee(call)) }

func (r ref) resolved(local bool) ref { return r.of(r.Resolved(local)) }

func (a *analysis) captured(m *code.Match, name string) ref { return a.of(m.Capture(name)) }

// matched returns the captures that an entry is about.
func (a *analysis) matched(m *code.Match) (values []ref) {
	for _, value := range m.Values() {
		values = append(values, a.of(value))
	}
	return values
}
