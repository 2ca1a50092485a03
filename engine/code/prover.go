package code

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Prover asks whether one thing has been shown on every path. It takes conditions
// apart, looks behind the variables that name them, and reads helpers.
type Prover struct {
	// Shows reports whether a fact shows it by itself. It is asked of a condition, then of its parts.
	Shows func(u *Unit, fact Fact) bool
	// Depth is how many calls deep helpers are read.
	Depth int
}

// At reports whether it is shown on every path to r.
func (p Prover) At(r Ref) bool {
	for known := r.Before(r.Node); known != nil; known = known.Earlier {
		if p.ByAny(r.Unit, known.Here) {
			return true
		}
	}
	return false
}

// OnReturn reports whether it is shown wherever the function comes out as how.
func (p Prover) OnReturn(function Ref, how Outcome) bool {
	return p.byEach(function.Unit, function.Endings(how))
}

func (p Prover) byEach(u *Unit, ways [][]Fact) bool {
	return len(ways) > 0 && !slices.ContainsFunc(ways, func(known []Fact) bool { return !p.ByAny(u, known) })
}

// ByAny reports whether one of the facts shows it.
func (p Prover) ByAny(u *Unit, facts []Fact) bool {
	return slices.ContainsFunc(facts, func(fact Fact) bool {
		switch fact.Kind {
		case Tested:
			return p.ByCondition(u, fact.Node, fact.Truth)
		case Either:
			return (p.ByAny(u, fact.Branches[0]) || p.ByCondition(u, fact.Node, true)) && (p.ByAny(u, fact.Branches[1]) || p.ByCondition(u, fact.Node, false))
		case Ran:
			return p.byCall(u, fact, Returns)
		default:
			return p.Shows(u, fact)
		}
	})
}

// ByCondition reports whether it is shown wherever a condition has the given truth.
func (p Prover) ByCondition(u *Unit, condition *tsgo.Node, truth bool) bool {
	if always, isPlain := Truthiness(condition); isPlain {
		return always != truth // it never has
	}
	u.Spend(1)
	condition = Bare(condition)
	fact := Fact{Node: condition, Truth: truth}
	parts, each := u.Parts(condition, truth)
	switch {
	case parts == nil && condition.Kind == tsgo.KindCallExpression:
		return p.byCall(u, fact, OutcomeOf(truth))
	case p.Shows(u, fact):
		return true
	case each:
		return p.ByAny(u, parts)
	}
	return parts != nil && !slices.ContainsFunc(parts, func(part Fact) bool { return !p.ByCondition(u, part.Node, part.Truth) })
}

// Never reports whether a condition cannot have the given truth, because of the constants in it.
func (u *Unit) Never(condition *tsgo.Node, truth bool) bool {
	return Prover{Shows: func(u *Unit, fact Fact) bool {
		always, isPlain := Truthiness(u.Value(fact.Node))
		return isPlain && always != fact.Truth
	}}.ByCondition(u, condition, truth)
}

func (p Prover) byCall(u *Unit, fact Fact, how Outcome) bool {
	if p.Shows(u, fact) {
		return !u.IsPending(fact.Node)
	}
	if p.Depth == 0 {
		return false
	}
	callee := u.Callee(fact.Node)
	return callee.Node != nil && !u.IsPending(fact.Node) && Prover{p.Shows, p.Depth - 1}.OnReturn(callee, how)
}

// OnEveryWay is At, and also holds where it is shown before r's function starts: by a layer of its route, or wherever the function is used.
func (p Prover) OnEveryWay(r Ref) bool {
	if p.At(r) {
		return true
	}
	for function := source.EnclosingFunction(r.Node); function != nil; function = source.EnclosingFunction(function) {
		if r.Ref(function, "").IsServed() {
			break
		}
		if mentions, all := r.Ref(function, "").Mentions(); len(mentions) > 0 && source.Parent(function).Kind != tsgo.KindCallExpression {
			mentions = slices.DeleteFunc(mentions, func(mention Ref) bool {
				return IsExport(mention.Node) || mention.Unit == r.Unit && function.Holds(mention.Node)
			})
			outer := Prover{p.Shows, p.Depth - 1}
			return all && p.Depth > 0 && len(mentions) > 0 && !slices.ContainsFunc(mentions, func(mention Ref) bool { return !outer.OnEveryWay(mention) })
		}
	}
	lists := r.LayersBefore(r.Node, true)
	return len(lists) > 0 && !slices.ContainsFunc(lists, func(layers []Ref) bool {
		if own := slices.IndexFunc(layers, func(layer Ref) bool { return layer.Unit == r.Unit && layer.Node.Holds(r.Node) }); own >= 0 {
			layers = layers[:own]
		}
		return !slices.ContainsFunc(layers, p.byLayer)
	})
}

// byLayer reports whether a layer shows it by being there, or wherever its code lets a request go on.
func (p Prover) byLayer(layer Ref) bool {
	if p.Shows(layer.Unit, Fact{Kind: Passed, Node: layer.Node}) {
		return true
	}
	if call := CallOf(layer.Node); call != nil && p.Shows(layer.Unit, Fact{Kind: Passed, Node: call}) { // a wrapper
		return true
	}
	body := LayerCode(layer)
	if body.Node == nil {
		return false
	}
	if tsgo.IsClass(body.Node) {
		return slices.ContainsFunc(body.Node.Members(), func(method *tsgo.Node) bool {
			return tsgo.IsFunction(method) && method.Body() != nil && body.Known().Layers.Match(source.NameOf(method)) && p.byEach(body.Unit, body.Ref(method, "").Passings(Truthy))
		})
	}
	return p.byEach(body.Unit, body.Passings(Returns))
}

// Apart reports whether no path leads to both nodes, since an `if` must come out one way for each.
func (u *Unit) Apart(x, y *tsgo.Node) bool {
	if y.Pos() < x.Pos() {
		x, y = y, x
	}
	return slices.ContainsFunc(u.Before(x).Since(nil), func(taken Fact) bool {
		choice := taken.Node.Parent
		return choice.Kind == tsgo.KindIfStatement && choice.Holds(x) && contradict(u.Before(y).Since(nil), taken)
	})
}

func contradict(facts []Fact, tested Fact) bool {
	return slices.ContainsFunc(facts, func(fact Fact) bool {
		if fact.Kind == Either {
			return contradict(slices.Concat(fact.Branches...), tested)
		}
		return fact.Node == tested.Node && fact.Truth != tested.Truth
	})
}
