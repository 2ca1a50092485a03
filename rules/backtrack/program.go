package backtrack

import "slices"

type action int

const (
	read   action = iota // one symbol of set
	fork                 // any of next
	ahead                // the next symbol is in set
	behind               // the last symbol is in set
	unsure               // a lookaround that may fail
	enter                // an optional round of a repeat begins
	leave                // and ends, unless it read nothing
	accept
)

// instruction is a step of the engine.
type instruction struct {
	action action
	set    symbols
	next   []*instruction
	// round is, for leave, its enter. open marks an enter that the path being followed has passed.
	round *instruction
	open  bool
}

type assembler struct {
	alphabet alphabet
	// all is every symbol, and edgeOfText.
	all symbols
	// remembered holds the sets that the last symbol is tested against.
	remembered []symbols
	work       *budget
}

func newAssembler(tree *expr, work *budget) *assembler {
	var sets []chars
	singles := map[rune]bool{}
	tree.walk(func(e *expr) {
		switch {
		case e.op == opBoundary:
			sets = append(sets, wordChars())
		case e.op != opChar:
		case isSingle(e.set):
			if !singles[e.set[0].low] {
				sets, singles[e.set[0].low] = append(sets, e.set), true
			}
		case work.spend(len(sets)/16) && !slices.ContainsFunc(sets, func(set chars) bool { return slices.Equal(set, e.set) }):
			sets = append(sets, e.set)
		}
	})
	a := &assembler{alphabet: newAlphabet(sets, work), work: work}
	a.all = a.alphabet.symbolsOf(everything()).with(edgeOfText)
	return a
}

func step(action action, set symbols, next ...*instruction) *instruction {
	return &instruction{action: action, set: set, next: next}
}

// assemble returns the instructions that match e and go on to next.
func (a *assembler) assemble(e *expr, next *instruction) *instruction {
	if !a.work.spend(8) {
		return next
	}
	switch e.op {
	case opChar:
		return step(read, a.alphabet.symbolsOf(e.set), next)
	case opSequence:
		for _, sub := range slices.Backward(e.subs) {
			next = a.assemble(sub, next)
		}
		return next
	case opChoice:
		choice := &instruction{action: fork}
		for _, sub := range e.subs {
			choice.next = append(choice.next, a.assemble(sub, next))
		}
		return choice
	case opRepeat:
		return a.repeat(e, next)
	case opBoundary:
		word := a.alphabet.symbolsOf(wordChars())
		other := a.all.without(word)
		afterWord, afterOther := other, word
		if e.negated {
			afterWord, afterOther = word, other
		}
		return step(fork, symbols{}, a.behind(word, step(ahead, afterWord, next)), a.behind(other, step(ahead, afterOther, next)))
	default:
		return a.look(e, next)
	}
}

func (a *assembler) behind(set symbols, next *instruction) *instruction {
	if !slices.Contains(a.remembered, set) {
		a.remembered = append(a.remembered, set)
	}
	return step(behind, set, next)
}

// repeat spells out a count, up to a few copies: more of them make no new kind of ambiguity.
func (a *assembler) repeat(e *expr, next *instruction) *instruction {
	const manyRounds = 10
	body, copies := e.subs[0], 3
	if body.op == opChar {
		copies = 8
	}
	start := next
	round := func(then *instruction) *instruction {
		begin := &instruction{action: enter}
		begin.next = []*instruction{a.assemble(body, &instruction{action: leave, round: begin, next: []*instruction{then}})}
		return begin
	}
	if e.max == unbounded || e.max >= manyRounds && e.max > e.min && body.hasLoop() {
		start = &instruction{action: fork}
		start.next = []*instruction{round(start), next}
	} else {
		for range min(e.max-e.min, copies) {
			start = step(fork, symbols{}, round(start), next)
		}
	}
	for range min(e.min, copies) {
		start = a.assemble(body, start)
	}
	return start
}

// look is exact for one character. Of a longer lookaround it tests the nearest character.
func (a *assembler) look(e *expr, next *instruction) *instruction {
	body := e.subs[0]
	if body.op == opChoice && !e.negated {
		if slices.ContainsFunc(body.subs, isAnchor) { // (?=,|$)
			return a.lookOrEdge(e, next)
		}
	}
	first, single := body.firstChars(e.behind)
	set := a.alphabet.symbolsOf(first)
	switch {
	case isAnchor(body) && body.behind == e.behind:
		if set = a.all.without(a.alphabet.symbolsOf(body.subs[0].set)); e.negated {
			set = a.all.without(set)
		}
	case body.mayBeEmpty(), e.negated && !single && first.has(Opaque):
		return step(unsure, symbols{}, next)
	case e.negated:
		set = a.all.without(set)
	case !single:
		next = step(unsure, symbols{}, next)
	}
	if e.behind {
		return a.behind(set, next)
	}
	return step(ahead, set, next)
}

func (a *assembler) lookOrEdge(e *expr, next *instruction) *instruction {
	first, _ := e.subs[0].firstChars(e.behind)
	set := a.alphabet.symbolsOf(first).with(edgeOfText)
	if e.behind {
		return a.behind(set, next)
	}
	return step(ahead, set, next)
}

func isAnchor(e *expr) bool {
	return e.op == opLook && e.negated && e.subs[0].op == opChar && e.subs[0].set.has(Opaque)
}
