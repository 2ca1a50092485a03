package backtrack

import (
	"fmt"
	"slices"
)

// paths is where two or three paths that read the same word have come to.
type paths struct {
	a, b, c *state
	// parted says that two paths have differed.
	parted bool
}

// exponential returns a word on which a state returns to itself in two ways.
func (a *automaton) exponential() []symbol {
	for _, s := range a.states {
		if s.loop == 0 || s.searching {
			continue
		}
		if pump := a.witness(s, paths{a: s, b: s}, paths{a: s, b: s, parted: true}, a.stepTwo); pump != nil {
			return pump
		}
	}
	return nil
}

func (a *automaton) stepTwo(from paths, reach func(paths, symbols)) {
	for i, first := range from.a.edges {
		if first.to.loop != from.a.loop || !a.work.spend(len(from.b.edges)) {
			continue
		}
		for j, second := range from.b.edges {
			if on := first.on.and(second.on); second.to.loop == from.a.loop && !on.isEmpty() {
				reach(paths{a: first.to, b: second.to, parted: from.parted || i != j}, on)
			}
		}
	}
}

// polynomial returns a word that keeps a state in its loop, takes it to a later loop, and keeps that one there.
func (a *automaton) polynomial(searching bool) []symbol {
	for _, early := range a.states {
		if early.loop == 0 || early.searching != searching {
			continue
		}
		for _, late := range a.reachable(early) {
			if late.loop == 0 || late.loop == early.loop || late.searching {
				continue
			}
			if pump := a.witness(early, paths{a: early, b: early, c: late}, paths{a: early, b: late, c: late}, a.stepThree); pump != nil {
				return pump
			}
		}
	}
	return nil
}

func (a *automaton) stepThree(from paths, reach func(paths, symbols)) {
	for _, first := range from.a.edges {
		if first.to.loop != from.a.loop || !a.work.spend(len(from.c.edges)) {
			continue
		}
		for _, third := range from.c.edges {
			both := first.on.and(third.on)
			if third.to.loop != from.c.loop || both.isEmpty() || !a.work.spend(len(from.b.edges)) {
				continue
			}
			for _, second := range from.b.edges {
				if on := both.and(second.on); !on.isEmpty() {
					reach(paths{a: first.to, b: second.to, c: third.to}, on)
				}
			}
		}
	}
}

func (a *automaton) reachable(from *state) []*state {
	found, seen := []*state{from}, map[*state]bool{from: true}
	for i := 0; i < len(found) && a.work.spend(len(found[i].edges)); i++ {
		for _, e := range found[i].edges {
			if !seen[e.to] && !e.on.isEmpty() {
				found, seen[e.to] = append(found, e.to), true
			}
		}
	}
	return found
}

// witness returns a short word that leads from start to goal, and after whose repetition the match from s can fail.
func (a *automaton) witness(s *state, start, goal paths, step func(paths, func(paths, symbols))) []symbol {
	type visit struct {
		at     paths
		on     symbols
		parent int
	}
	queue, seen := []visit{{at: start}}, map[paths]bool{start: true}
	for i := 0; i < len(queue) && a.work.spend(4); i++ {
		if queue[i].at != goal {
			step(queue[i].at, func(to paths, on symbols) {
				if !seen[to] || to == goal {
					queue, seen[to] = append(queue, visit{to, on, i}), true
				}
			})
			continue
		}
		for _, pick := range []func(symbols) symbol{symbols.first, symbols.last} {
			var word []symbol
			for j := i; j > 0; j = queue[j].parent {
				word = append(word, pick(queue[j].on))
			}
			if slices.Reverse(word); a.canFail(s, word) {
				return word
			}
		}
	}
	return nil
}

// canFail reports whether, after some rounds of pump, an ending leaves no path from s that succeeds.
func (a *automaton) canFail(s *state, pump []symbol) bool {
	const rounds, maxEndings = 10, 64
	current := []*state{s}
	for _, x := range slices.Repeat(pump, rounds) {
		var succeeded bool
		if current, succeeded = a.read(current, x); succeeded {
			return false
		}
	}
	// That a later start may match, as the empty end does in /\s*$/, spares none of the earlier ones.
	current = slices.DeleteFunc(current, func(s *state) bool { return s.searching })
	queue, seen := [][]*state{current}, map[string]bool{}
	for i := 0; i < min(len(queue), maxEndings); i++ {
		if _, succeeded := a.read(queue[i], edgeOfText); !succeeded {
			return true
		}
		for x := range a.alphabet {
			if next, succeeded := a.read(queue[i], symbol(x)); !succeeded && !seen[identify(next)] {
				queue, seen[identify(next)] = append(queue, next), true
			}
		}
	}
	return false
}

// read moves every path on by one symbol. It also says that one succeeded when the budget is spent, which ends the search.
func (a *automaton) read(from []*state, x symbol) (to []*state, succeeded bool) {
	for _, s := range from {
		if s.accepts.has(x) || !a.work.spend(1+len(s.edges)) {
			return nil, true
		}
		for _, e := range s.edges {
			if e.on.has(x) {
				to = append(to, e.to)
			}
		}
	}
	slices.SortFunc(to, func(a, b *state) int { return a.id - b.id })
	return slices.Compact(to), false
}

func identify(states []*state) string {
	var key []byte
	for _, s := range states {
		key = fmt.Append(key, s.id, " ")
	}
	return string(key)
}
