package backtrack

// state is a place in the expression just after a character, with what lookbehinds need to know of that character.
type state struct {
	id int
	// edges has one edge for each path through the expression, so two may be alike.
	edges []edge
	// accepts holds the next symbols before which the match is sure to succeed. No edge has one.
	accepts symbols
	// loop numbers the cycle of states that this one is in, from 1; it is 0 for none.
	loop int
	// searching marks the states in which the match has not begun.
	searching bool
}

type edge struct {
	on symbols
	to *state
}

type automaton struct {
	alphabet alphabet
	states   []*state
	work     *budget
}

type place struct {
	at   *instruction
	last symbol
}

type builder struct {
	*automaton
	// alike parts the symbols into those that no lookbehind tells apart.
	alike  []symbols
	places []place
	known  map[place]*state
}

func newAutomaton(tree *expr, searches bool, work *budget) *automaton {
	assembler := newAssembler(tree, work)
	start := assembler.assemble(tree, &instruction{action: accept})
	characters := assembler.all.without(symbols{}.with(edgeOfText))
	if searches {
		start = step(fork, symbols{}, start)
		start.next = append(start.next, step(read, characters, start))
	}
	b := &builder{
		automaton: &automaton{alphabet: assembler.alphabet, work: work},
		alike:     partition(characters, assembler.remembered),
		known:     map[place]*state{},
	}
	b.stateAt(place{start, edgeOfText})
	for i := 0; i < len(b.states); i++ {
		from, at := b.states[i], b.places[i]
		from.searching = searches && at.at == start
		b.follow(from, at.at, at.last, assembler.all, true)
		for j := range from.edges {
			from.edges[j].on = from.edges[j].on.without(from.accepts)
		}
	}
	b.findLoops()
	return b.automaton
}

func partition(all symbols, by []symbols) []symbols {
	parts := []symbols{all}
	for _, set := range by {
		for i, part := range parts {
			if in, out := part.and(set), part.without(set); !in.isEmpty() && !out.isEmpty() {
				parts[i] = in
				parts = append(parts, out)
			}
		}
	}
	return parts
}

func (b *builder) stateAt(at place) *state {
	if b.known[at] == nil {
		b.known[at] = &state{id: len(b.states)}
		b.states, b.places = append(b.states, b.known[at]), append(b.places, at)
	}
	return b.known[at]
}

// follow adds an edge for each path from at that reads one of allowed.
func (b *builder) follow(from *state, at *instruction, last symbol, allowed symbols, sure bool) {
	if !b.work.spend(4) || allowed.isEmpty() {
		return
	}
	switch at.action {
	case accept:
		if sure {
			from.accepts = from.accepts.or(allowed)
		}
	case read:
		for _, part := range b.alike {
			if on := part.and(at.set).and(allowed); !on.isEmpty() {
				from.edges = append(from.edges, edge{on, b.stateAt(place{at.next[0], part.first()})})
			}
		}
		return
	case ahead:
		allowed = allowed.and(at.set)
	case behind:
		if !at.set.has(last) {
			return
		}
	case unsure:
		sure = false
	case enter:
		at.open = true
		defer func() { at.open = false }()
	case leave:
		if at.round.open {
			return
		}
	case fork:
	}
	for _, next := range at.next {
		b.follow(from, next, last, allowed, sure)
	}
}

// findLoops is Tarjan's algorithm for strongly connected components.
func (a *automaton) findLoops() {
	var (
		order, low = make([]int, len(a.states)), make([]int, len(a.states))
		finished   = make([]bool, len(a.states))
		stack      []*state
		count      int
		visit      func(*state)
	)
	visit = func(s *state) {
		count++
		order[s.id], low[s.id] = count, count
		depth, cycles := len(stack), false
		stack = append(stack, s)
		for _, e := range s.edges {
			if e.on.isEmpty() {
				continue
			}
			if order[e.to.id] == 0 {
				visit(e.to)
			}
			if !finished[e.to.id] {
				low[s.id], cycles = min(low[s.id], low[e.to.id]), true
			}
		}
		if low[s.id] != order[s.id] {
			return
		}
		for _, member := range stack[depth:] {
			if finished[member.id] = true; cycles {
				member.loop = order[s.id]
			}
		}
		stack = stack[:depth]
	}
	for _, s := range a.states {
		if order[s.id] == 0 {
			visit(s)
		}
	}
}
