// Package code answers, once for every detector, lock and rule, what code means:
//
//   - values: what a name can hold, and whether that is constant (Ref);
//   - calls: which function a call runs, and who calls it (Unit.Callee, Ref.Mentions);
//   - guards: what was tested on every path to a place, and what leaves (Unit.Before, Unit.Leaves);
//   - routes: which functions are entry points, and what runs before them (Unit.Routes);
//   - words: whether a name means a word (Names).
//
// It computes only what is asked, and reads another file only when an answer
// lies there. It knows no framework or library: all of that is Knowledge, from YAML.
//
// Its patterns describe values, not spellings: `req.query` also matches
// `const {query} = req`, and `exec($X)` a promisified alias. That is why it
// has a small matcher of its own, whose subjects need not be syntax.
package code

import (
	"context"
	"fmt"
	"math"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// The budget of one Run.
const (
	maxSteps = 500_000
	// maxNesting bounds the questions that are open at once, and so the stack.
	maxNesting = 5000
)

// Model holds the answers of one line of inquiry. It is cheap to make, and not
// for concurrent use. Two models share no answer, which makes findings and
// budgets independent of the order in which files are judged.
type Model struct {
	Project   *source.Project
	Knowledge *Knowledge

	ctx   context.Context
	units map[*source.File]*Unit
	// steps are counted against the budget only while running.
	steps   int
	running bool

	// nesting counts the open questions; lowest is the outermost of them that the present one leaned on.
	nesting, lowest int
	// provisional keep or forget the answers that leaned on an open question.
	provisional []func(keep bool)

	runs     Answers[*tsgo.Node, []*tsgo.Node]
	callees  Answers[*tsgo.Node, Ref]
	roles    Answers[role, Membership]
	facts    Answers[*tsgo.Node, *Facts]
	throwers Answers[*tsgo.Node, bool]
	denials  Answers[denialKey, []denial]
	mentions Answers[Ref, mentionList]
	parents  Answers[Ref, ancestry]
	globals  Answers[globalsKey, []Match]
	// handlers holds, by function, the route whose handler or middleware it is.
	handlers  map[*tsgo.Node]*Route
	found     map[lookup]*Match
	keys      map[*tsgo.Node][]string
	mentioned map[*tsgo.Node][]*tsgo.Node
	// resolutions are by specifier, and exports by module and name.
	resolutions map[*tsgo.Node]source.Resolution
	exports     map[[2]string]Ref
}

// New returns a model of a project.
func New(ctx context.Context, project *source.Project, knowledge *Knowledge) *Model {
	return &Model{
		Project: project, Knowledge: knowledge, ctx: ctx, units: map[*source.File]*Unit{}, lowest: settled,
		handlers: map[*tsgo.Node]*Route{}, found: map[lookup]*Match{}, keys: map[*tsgo.Node][]string{}, mentioned: map[*tsgo.Node][]*tsgo.Node{},
		resolutions: map[*tsgo.Node]source.Resolution{}, exports: map[[2]string]Ref{},
	}
}

// Fork returns a model of the same project that knows nothing yet.
func (m *Model) Fork() *Model { return New(m.ctx, m.Project, m.Knowledge) }

// Of is Fork for another project, such as the base of a change.
func (m *Model) Of(project *source.Project) *Model { return New(m.ctx, project, m.Knowledge) }

// Unit is a file within a Model.
type Unit struct {
	*Model
	File *source.File

	byNode    map[*tsgo.Node]*Route
	lazyIndex *Index
	evidence  map[*Framework]evidence
	imported  map[*term]bool
	mounts    map[*Framework][]*mount
	// routed is set once the search for routes has begun.
	routed               bool
	routes, handlersHere []*Route
}

// In returns the unit of a file.
func (m *Model) In(file *source.File) *Unit {
	if m.units[file] == nil {
		m.units[file] = &Unit{Model: m, File: file, imported: map[*term]bool{}}
	}
	return m.units[file]
}

// At returns the unit of the file at a path, or nil where there is no such file of code.
func (m *Model) At(path string) *Unit {
	file, err := m.Project.File(path)
	if err != nil || file.Root() == nil {
		return nil
	}
	return m.In(file)
}

// limit is the panic that unwinds a Run.
type limit struct{ error }

// GiveUp ends the present Run with an error.
func GiveUp(format string, args ...any) { panic(limit{fmt.Errorf(format, args...)}) }

// Spend counts work against the budget of the present Run.
func (m *Model) Spend(steps int) {
	const checkEvery = 1 << 12
	before := m.steps
	switch m.steps += steps; {
	case !m.running:
	case m.steps > maxSteps:
		GiveUp("following the code takes more than the limit of %d steps", maxSteps)
	case m.nesting > maxNesting:
		GiveUp("one value depends on a chain of more than the limit of %d others", maxNesting)
	case before/checkEvery != m.steps/checkEvery && m.ctx.Err() != nil:
		panic(limit{context.Cause(m.ctx)})
	}
}

// Run does work within a budget of its own, and returns why it had to stop, if it did.
// The model stays usable. Questions asked outside a Run have no budget and cannot be cancelled.
func (m *Model) Run(work func()) (err error) {
	steps, running, nesting, lowest := m.steps, m.running, m.nesting, m.lowest
	provisional := len(m.provisional)
	m.steps, m.running = 0, true
	defer func() {
		m.steps, m.running = steps, running
		fault := recover()
		if fault == nil {
			return
		}
		for _, settle := range m.provisional[provisional:] {
			settle(false)
		}
		m.nesting, m.lowest, m.provisional = nesting, lowest, m.provisional[:provisional]
		if stop, isLimit := fault.(limit); isLimit {
			err = stop.error
		} else {
			err = fmt.Errorf("following the code crashed: %v", fault)
		}
	}()
	work()
	return nil
}

// Answers holds what Remember has worked out.
type Answers[K comparable, V any] map[K]*answer[V]

type answer[V any] struct {
	value V
	// leansOn is the nesting of the open question that the value depends on, or settled.
	leansOn int
}

const settled = math.MaxInt

// maxCycle bounds the answers that are asked again after a cycle. Those of a larger one stand, since asking again takes time by the square.
const maxCycle = 40

// Remember answers each question once. One that comes round to itself, through
// a loop or recursion, adds nothing the second time; answers that were cut short
// in that way last only until the question that they leaned on is answered.
func Remember[K comparable, V any](m *Model, answers *Answers[K, V], key K, compute func() V) V {
	m.Spend(1)
	if known, ok := (*answers)[key]; ok {
		m.lowest = min(m.lowest, known.leansOn)
		return known.value
	}
	if *answers == nil {
		*answers = Answers[K, V]{}
	}
	m.nesting++
	outer, pending, answered := m.lowest, len(m.provisional), false
	own := &answer[V]{leansOn: m.nesting}
	(*answers)[key], m.lowest = own, settled
	defer func() {
		if !answered {
			delete(*answers, key) // the Run was given up
		}
	}()
	value := compute()
	if answered = true; m.lowest < m.nesting {
		m.provisional = append(m.provisional, func(keep bool) {
			if keep {
				own.leansOn = settled
			} else {
				delete(*answers, key)
			}
		})
	} else {
		for _, settle := range m.provisional[pending:] {
			settle(len(m.provisional)-pending > maxCycle)
		}
		m.provisional, m.lowest = m.provisional[:pending], settled
	}
	own.value, own.leansOn = value, m.lowest
	m.lowest = min(m.lowest, outer)
	m.nesting--
	return value
}
