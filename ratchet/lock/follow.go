package lock

import (
	"fmt"
	"slices"

	"prevent/engine/code"
	"prevent/ratchet"
	"prevent/ratchet/anchor"
	"prevent/ratchet/outline"
	"prevent/ratchet/track"
)

// Status is a lock's Result wherever its function now is.
type Status struct {
	Result
	Lock Lock
	// Moved says that the function is not where, or not what, the entry names it.
	Moved bool
	// Inherited says that a broken lock was broken in the base too, and that
	// the function is not the vulnerable one. Someone has let that through.
	Inherited bool
}

// Follow finds an entry's function in a snapshot and checks its lock there.
// It returns nil where the change does not bear on the lock.
func Follow(finder *track.Finder, entry ratchet.Entry) (status *Status, err error) {
	if limit := finder.Now.Run(func() { status, err = follow(finder, entry) }); limit != nil {
		return nil, fmt.Errorf("a lock was not checked: %w", limit)
	}
	return status, err
}

func follow(finder *track.Finder, entry ratchet.Entry) (*Status, error) {
	a, ok := anchor.Decode(entry.Anchor)
	if !ok {
		return nil, fmt.Errorf("%s:%d: the lock's anchor cannot be read; learn it again", ratchet.Path, entry.Line)
	}
	s := search{Finder: finder, entry: entry, anchor: a}
	touched := finder.Touches(entry.File) || usesTouched(finder, entry)
	weakened := !touched && mayHaveLost(finder, entry)
	var candidates []*anchor.Unit
	if !touched {
		// The function may have moved into a changed file at some earlier time.
		if candidates = finder.Candidates(entry, a); len(candidates) == 0 && !weakened {
			return nil, nil
		}
	}
	var err error
	if s.lock, err = Of(entry); err != nil {
		return nil, err
	}
	if weakened {
		if home := s.Home(entry, a); home != nil {
			return s.throughHelper(home), nil
		}
	}
	if !touched {
		return s.elsewhere(candidates), nil
	}
	status := s.anywhere()
	if _, err := finder.HomeFile(entry); err != nil && status.State != Broken {
		return nil, fmt.Errorf("its locks were not checked: %w", err)
	}
	return status, nil
}

type search struct {
	*track.Finder
	entry  ratchet.Entry
	anchor anchor.Anchor
	lock   Lock
}

func (s search) status(result Result) *Status {
	moved := result.Unit != nil && (result.Unit.File.Path != s.entry.File || result.Unit.Name != s.anchor.Function)
	inherited := result.State == Broken && !s.isAsItWas(result.Unit) && s.stateBefore(result.Unit) == Broken
	return &Status{Result: result, Lock: s.lock, Moved: moved, Inherited: inherited}
}

// throughHelper reports a lock in an untouched function only where this very change has cost it its protection.
func (s search) throughHelper(home *anchor.Unit) *Status {
	if result := s.evaluate(home); result.State != Holds && s.heldBefore(home) {
		return s.status(result)
	}
	return nil
}

func (s search) elsewhere(candidates []*anchor.Unit) *Status {
	for _, unit := range candidates {
		if result := s.evaluate(unit); result.State == Broken && s.mayBe(unit) && s.Home(s.entry, s.anchor) == nil && s.surelyIs(unit) {
			return s.status(result)
		}
	}
	return nil
}

// mayBe is the part of surelyIs that reads neither the entry's own file nor history.
func (s search) mayBe(unit *anchor.Unit) bool {
	return s.isAsItWas(unit) || s.heldBefore(unit) || unit.Name == s.anchor.Function && !s.Now.Project.Tree().IsFile(s.entry.File)
}

func (s search) anywhere() *Status {
	stale := Result{State: Stale, Why: "its function is gone"}
	if file, _ := s.HomeFile(s.entry); file == nil {
		stale.Why = "its file is gone"
	}
	if home := s.Home(s.entry, s.anchor); home != nil {
		if stale = s.evaluate(home); stale.State != Stale {
			return s.status(stale)
		}
	}
	var holding []Result
	for _, unit := range s.Candidates(s.entry, s.anchor) {
		switch result := s.evaluate(unit); {
		case result.State == Stale:
		case s.surelyIs(unit):
			return s.status(result)
		case result.State == Holds && s.isLikely(unit):
			holding = append(holding, result)
		}
	}
	return s.status(append(holding, stale)[0])
}

// surelyIs reports whether there is ground enough to block on a candidate.
func (s search) surelyIs(unit *anchor.Unit) bool {
	kinship := s.Kinship(s.entry, s.anchor, unit)
	return kinship == track.Successor || kinship == track.Lookalike && (s.isAsItWas(unit) || s.heldBefore(unit) && s.isLikely(unit))
}

// isLikely reports whether a candidate in which the lock holds may be taken for
// its function. A lock that only forbids holds nearly anywhere, so that proves little.
func (s search) isLikely(unit *anchor.Unit) bool {
	return s.Kinship(s.entry, s.anchor, unit) != track.Stranger && (s.lock.Protected > 0 || s.anchor.Fits(unit) || unit.Name == s.anchor.Function)
}

func (s search) isAsItWas(unit *anchor.Unit) bool {
	return outline.Shape(unit.File, unit.Node) == s.lock.Was
}

func (s search) heldBefore(unit *anchor.Unit) bool { return s.stateBefore(unit) == Holds }

func (s search) stateBefore(unit *anchor.Unit) State {
	if before := s.Before(unit); before != nil {
		return s.evaluateIn(s.Then, before).State
	}
	return Stale
}

func (s search) evaluate(unit *anchor.Unit) Result {
	result := s.evaluateIn(s.Now, unit)
	if result.State == Holds && s.lock.Protected > 0 && s.lock.Older == nil && s.isAsItWas(unit) {
		// The function is the vulnerable one again. A lock from before `older` was stored can still ask history.
		s.BeforeFix(s.entry, s.anchor, func(vuln *outline.Frame) { s.lock.Older = s.lock.OlderIn(vuln) })
		return s.evaluateIn(s.Now, unit)
	}
	if result.State != Stale {
		return result
	}
	// What stood beside the protection just before this change did not replace it.
	if before := s.Before(unit); before != nil {
		return s.lock.knowing(s.Read(s.Then, before)).Evaluate(s.Read(s.Now, unit))
	}
	return result
}

// evaluateIn looks at the callers before it calls a lock broken. That searches the tree, which only a block pays for.
func (s search) evaluateIn(model *code.Model, unit *anchor.Unit) Result {
	frame := s.Read(model, unit)
	result := s.lock.Evaluate(frame)
	if result.isExposed && s.lock.Protected > 0 && s.lock.callersProtect(frame) {
		return Result{State: Holds, Unit: unit}
	}
	return result
}

// knowing returns the lock with the excuses of a unit in which it holds added to those it had.
func (l Lock) knowing(frame *outline.Frame) Lock {
	if l.Evaluate(frame).State == Holds {
		census := l.Count(frame.Sites())
		l.Had = slices.Concat(l.Had, l.Excuses(slices.Concat(census.Protected, census.Exposed)).Sorted(func(string) bool { return true }))
	}
	return l
}
