// Package flow finds data that goes from a source to a sink with no sanitizer
// or guard on the way.
//
// It works on demand. One walk of a file finds the sinks of all rules, and from
// each a value is traced backward, once for all rules, with a bit for each. A
// function's result is a summary in which its parameters stay open; so is what
// a predicate or an asserting helper proves. Another file is read only when a
// value comes from it, or when a source is handed to it. Most files have no
// sink and no source, and cost the one walk.
//
// Tracing is the costly part, so three passes narrow it. Names alone tell which
// calls a source may reach and which functions may lead to a sink; a rough trace
// without guards tells which do; and only those are traced with the guards.
//
// Files share only answers that do not depend on who asks. That repeats some
// work, and makes findings and budgets independent of scheduling.
package flow

import (
	"math/bits"
	"slices"
	"sync"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/engine/source"
)

// Match is a flow, placed at its sink.
type Match struct {
	// Rule is an index into the engine's rules.
	Rule int
	File *source.File
	Node *tsgo.Node
	// Marked is Node, or in a string of several lines the value that is put into it.
	Marked *tsgo.Node
	// Sink is the value at the sink, where the finding stands elsewhere.
	Sink code.Ref
	// Captures are the sink's, and SOURCE.
	Captures map[string]string
	Trace    []contract.Step
	Start    contract.Start
	// Weak says that the source is a weak one, or that something on the way casts doubt.
	Weak bool
	// Unproven says that no source was found, and the value could not be shown to be safe.
	Unproven bool
	// IsNote says that the flow is most likely meant, as where only an administrator can send the data.
	IsNote bool
	Doubts []contract.Doubt
}

// Gap is a file that a rule could not judge in full.
type Gap struct {
	Rule         int
	File, Reason string
}

// Engine runs rules over the files of a project. It is safe for concurrent use.
type Engine struct {
	groups func() []*group
}

// group is as many rules as a mask has bits, with their entries indexed together.
type group struct {
	rules []*Rule
	// indexes are the rules' places among the engine's.
	indexes []int
	faults  map[int]error

	sources, sinks, sanitizers, guards code.Table
	unproven                           code.Use
	atText, atCall, trustsAdmins       code.Mask
}

// NewEngine returns an engine for rules, of which any may be nil.
func NewEngine(rules []*Rule) *Engine {
	return &Engine{sync.OnceValue(func() []*group { return newGroups(rules) })}
}

// Prepare reads the rules, which is otherwise done when they are first needed.
func (e *Engine) Prepare() {
	defer func() { _ = recover() }() // a fault comes again where they are needed, and is a gap there
	e.groups()
}

func newGroups(rules []*Rule) (groups []*group) {
	const maxRules = 64
	for i, rule := range rules {
		if rule == nil {
			continue
		}
		at := slices.IndexFunc(groups, func(g *group) bool { return len(g.rules) < maxRules })
		if at < 0 {
			at, groups = len(groups), append(groups, &group{faults: map[int]error{}})
		}
		groups[at].add(rule, i)
	}
	return groups
}

func (g *group) add(rule *Rule, index int) {
	bit := code.Mask(1) << len(g.rules)
	g.rules, g.indexes = append(g.rules, rule), append(g.indexes, index)
	l, err := rule.lists()
	if err != nil {
		g.faults[index] = err
		return
	}
	for _, e := range l.sources {
		if !e.Unproven {
			g.sources.Add([]*code.Entry{e}, bit)
		} else {
			g.unproven.Add(e, bit)
		}
	}
	switch rule.at {
	case "text":
		g.atText |= bit
	case "call":
		g.atCall |= bit
	}
	if rule.trustsAdmins {
		g.trustsAdmins |= bit
	}
	g.sinks.Add(l.sinks, bit)
	g.sanitizers.Add(l.sanitizers, bit)
	g.guards.Add(l.guards, bit)
}

// Match returns the flows that end in a file, and those that start in it and end elsewhere.
func (e *Engine) Match(file *code.Unit, active []bool) (matches []Match, gaps []Gap) {
	if file.File.Root() == nil {
		return nil, nil
	}
	for _, g := range e.groups() {
		a := g.newAnalysis(file.Model, 0)
		for bit, index := range g.indexes {
			if active[index] && g.faults[index] != nil {
				gaps = append(gaps, Gap{index, file.File.Path, g.faults[index].Error()})
			} else if active[index] {
				a.active |= 1 << bit
			}
		}
		if a.active == 0 {
			continue
		}
		root := a.of(file.Ref(file.File.Root(), ""))
		in := a.search(root)
		a.judgeUnproven(in, root)
		matches = append(matches, g.matches(in.hits)...)
		for bit, index := range g.indexes {
			for _, err := range in.failed {
				if err.rules&(1<<bit) != 0 {
					gaps = append(gaps, Gap{index, file.File.Path, err.Error()})
				}
			}
		}
	}
	return matches, gaps
}

// matches gives each way into a sink, at the place of the first of its surest hits. Data from outside outranks all other.
func (g *group) matches(hits []hit) (matches []Match) {
	// The paths between one source and one sink multiply with each layer of calls.
	const maxWays = 4
	type place struct {
		bit  int
		site *tsgo.Node
	}
	type ends struct {
		source, sink *tsgo.Node
		rank         int
		isNote       bool
	}
	rank := func(h *hit, bit int) int {
		switch {
		case h.sure&(1<<bit) != 0:
			return 2
		case h.isOpaque:
			return -1
		case !h.isLocal:
			return 1
		}
		return 0
	}
	ways := map[place][]*hit{}
	var order []place
	for i := range hits {
		for live := hits[i].live; live != 0; live &= live - 1 {
			at := place{bits.TrailingZeros64(uint64(live)), hits[i].group()}
			if ways[at] == nil {
				order = append(order, at)
			}
			ways[at] = append(ways[at], &hits[i])
		}
	}
	for _, at := range order {
		best := slices.MaxFunc(ways[at], func(a, b *hit) int { return rank(a, at.bit) - rank(b, at.bit) })
		taken := map[ends]int{}
		for _, h := range ways[at] {
			between := ends{h.origin.Node, h.site.Node, rank(h, at.bit), h.doubts.makeNote(1 << at.bit)}
			if taken[between]++; h == best || between.rank > 0 && taken[between] <= maxWays {
				matches = append(matches, h.match(g.indexes[at.bit], 1<<at.bit, best))
			}
		}
	}
	return matches
}
