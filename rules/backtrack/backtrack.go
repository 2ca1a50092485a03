// Package backtrack finds the JavaScript regular expressions that some input
// makes slow.
//
// A backtracking engine tries every path through an expression before it
// gives up. The paths grow exponentially with the input if a state can return
// to itself in two ways on one word, and polynomially if one word can keep a
// state in its loop, move it to a later loop, and keep it there. The search for
// a match's start is itself such a loop. Either is reported only with a witness:
// a word to repeat, after which some ending makes the whole match fail.
//
// Nothing is ever run. Backreferences and lookarounds of several characters
// are approximated, mostly towards silence.
package backtrack

import (
	"errors"
	"fmt"
	"strings"
)

// The limits of one analysis.
const (
	maxSteps = 3_000_000
	maxDepth = 200
)

// ErrTooComplex says that the analysis reached a limit before it had an answer.
var ErrTooComplex = fmt.Errorf("too complex to analyse within the limits of %d steps and %d nested groups", maxSteps, maxDepth)

// ErrSyntax says that JavaScript would refuse the expression.
var ErrSyntax = errors.New("not a regular expression")

// Growth is how the time of a failing match grows with the length of the input.
type Growth int

// The kinds of growth, from the best.
const (
	Linear Growth = iota
	// Rescan is quadratic, only because the match is tried again from each position.
	Rescan
	// Polynomial is quadratic or worse, from repeats that can share the same text.
	Polynomial
	Exponential
)

// Result is the worst growth of an expression, and the word whose repetition causes it.
type Result struct {
	Growth Growth
	Pump   string
}

// Analyze takes an expression as it stands between the slashes, and its flags.
func Analyze(expression, flags string) (Result, error) {
	if !strings.ContainsAny(expression, "*+{") {
		return Result{}, nil
	}
	tree, err := parse(expression, flags)
	if err != nil {
		return Result{}, err
	}
	work := &budget{maxSteps}
	worst := analyze(tree, !strings.Contains(flags, "y"), work)
	tree.walk(func(part *expr) {
		if part.op == opLook && !part.behind {
			if inner := analyze(part.subs[0], false, work); inner.Growth > worst.Growth {
				worst = inner
			}
		}
	})
	if worst.Growth < Exponential && liftCounts(tree) {
		if lifted := analyze(tree, false, work); lifted.Growth == Exponential {
			worst = lifted
		}
	}
	if work.left < 0 && worst.Growth == Linear {
		return Result{}, ErrTooComplex
	}
	return worst, nil
}

// liftCounts drops the bound of each group that may repeat often enough for doubling to matter, and reports whether there was one.
// Such a bound does stop polynomial growth.
func liftCounts(tree *expr) (lifted bool) {
	const enoughToStall = 30
	tree.walk(func(e *expr) {
		if e.op == opRepeat && e.max != unbounded && e.max-e.min >= enoughToStall && e.subs[0].op != opChar {
			e.max, lifted = unbounded, true
		}
	})
	return lifted
}

func analyze(tree *expr, searches bool, work *budget) Result {
	if !tree.hasLoop() {
		return Result{}
	}
	a := newAutomaton(tree, searches, work)
	if pump := a.exponential(); pump != nil {
		return Result{Exponential, a.alphabet.spell(pump)}
	}
	if pump := a.polynomial(false); pump != nil {
		return Result{Polynomial, a.alphabet.spell(pump)}
	}
	if pump := a.polynomial(true); pump != nil {
		return Result{Rescan, a.alphabet.spell(pump)}
	}
	return Result{}
}

type budget struct{ left int }

func (b *budget) spend(steps int) bool {
	b.left -= steps
	return b.left >= 0
}
