package flow

import (
	"fmt"
	"math"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// The budget for judging one file, with all that it leads to.
const (
	maxSteps = 500_000
	// maxNesting bounds the questions that are open at once, and so the stack.
	maxNesting = 5000
)

// errBudget unwinds an analysis that has spent its budget.
var errBudget = fmt.Errorf("data flow needs more than the budget of %d steps", maxSteps)

// analysis judges one file. It shares no result with another, which makes its
// findings and its budget independent of the order in which files are judged.
type analysis struct {
	*group
	project *source.Project
	active  mask
	units   map[*source.File]*unit
	steps   int
	// rough skips the guards, which cost the most, and so finds a few flows too many.
	rough bool
	// probing is set while asking only whether a call is handed a source.
	probing bool

	// nesting counts the open questions; lowest is the outermost of them that the present one leaned on.
	nesting, lowest int
	// provisional keep or forget the answers that leaned on an open question.
	provisional []func(keep bool)

	values    answers[ref, taints]
	returns   answers[ref, taints]
	grounded  answers[binding, taints]
	checks    answers[*tsgo.Node, *checks]
	verdicts  answers[outcome, []check]
	callees   answers[*tsgo.Node, ref]
	roles     answers[role, membership]
	revisited map[*tsgo.Node]int
	// asked counts the different fields that were asked of a node.
	asked map[*tsgo.Node]int

	found     map[lookup]*match
	keys      map[*tsgo.Node][]string
	mentioned map[*tsgo.Node][]*tsgo.Node
}

// sharpen ends the rough pass, and forgets what depends on guards.
func (a *analysis) sharpen() {
	a.rough, a.values, a.returns, a.grounded = false, nil, nil, nil
	clear(a.asked)
}

func (g *group) newAnalysis(project *source.Project, active mask) *analysis {
	return &analysis{
		group: g, project: project, active: active, units: map[*source.File]*unit{}, lowest: settled,
		revisited: map[*tsgo.Node]int{}, asked: map[*tsgo.Node]int{},
		found: map[lookup]*match{}, keys: map[*tsgo.Node][]string{}, mentioned: map[*tsgo.Node][]*tsgo.Node{},
	}
}

// unit is a file within an analysis.
type unit struct {
	*analysis
	file *source.File
	// lazyIndex is nil until index is called.
	lazyIndex *index
}

func (a *analysis) unit(file *source.File) *unit {
	if a.units[file] == nil {
		a.units[file] = &unit{analysis: a, file: file}
	}
	return a.units[file]
}

func (a *analysis) spend(steps int) {
	if a.steps += steps; a.steps > maxSteps || a.nesting > maxNesting {
		panic(errBudget)
	}
}

// run returns errBudget if work spends the budget.
func (a *analysis) run(work func()) (err error) {
	defer func() {
		if fault := recover(); fault == any(errBudget) {
			err = errBudget
		} else if fault != nil {
			err = fmt.Errorf("data flow analysis crashed: %v", fault)
		}
	}()
	work()
	return nil
}

type answers[K comparable, V any] map[K]answer[V]

type answer[V any] struct {
	value V
	// leansOn is the nesting of the open question that the value depends on, or settled.
	leansOn int
}

const settled = math.MaxInt

// maxCycle bounds the answers that are asked again after a cycle. Those of a larger one stand, since asking again takes time by the square.
const maxCycle = 40

// remember answers each question once. One that comes round to itself, through
// a loop or recursion, adds nothing the second time; answers that were cut short
// in that way last only until the question that they leaned on is answered.
func remember[K comparable, V any](a *analysis, m *answers[K, V], key K, compute func() V) V {
	a.spend(1)
	if known, ok := (*m)[key]; ok {
		a.lowest = min(a.lowest, known.leansOn)
		return known.value
	}
	if *m == nil {
		*m = answers[K, V]{}
	}
	a.nesting++
	outer, pending := a.lowest, len(a.provisional)
	(*m)[key], a.lowest = answer[V]{leansOn: a.nesting}, settled
	value := compute()
	if a.lowest < a.nesting {
		a.provisional = append(a.provisional, func(keep bool) {
			if keep {
				(*m)[key] = answer[V]{value, settled}
			} else {
				delete(*m, key)
			}
		})
	} else {
		for _, settle := range a.provisional[pending:] {
			settle(len(a.provisional)-pending > maxCycle)
		}
		a.provisional, a.lowest = a.provisional[:pending], settled
	}
	(*m)[key] = answer[V]{value, a.lowest}
	a.lowest = min(a.lowest, outer)
	a.nesting--
	return value
}
