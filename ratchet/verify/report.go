package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"prevent/engine"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/ratchet"
	"prevent/ratchet/lock"
)

// Report is where every entry stands.
type Report []Standing

// All verifies entries in the work tree. The gate tells which of those that are no locks match a finding.
func All(ctx context.Context, repo *snapshot.Repo, gate *engine.Gate, options engine.Options) (Report, error) {
	tree, err := WorkTree(ctx, repo, gate.Catalog.Knowledge)
	if err != nil {
		return nil, err
	}
	r := Report{}
	var paths []string
	for _, entry := range ratchet.Join(gate.Ratchet) {
		standing := tree.Verify(entry)
		if r = append(r, standing); standing.expectsFinding() {
			paths = append(paths, standing.File)
		}
	}
	if len(paths) == 0 {
		return r, nil
	}
	snap := snapshot.Files(tree.finder.Snapshot.Tree, paths)
	snap.Root = repo.Root
	evidence, err := gate.Gather(ctx, snap, options)
	if err != nil {
		return nil, err
	}
	for i, standing := range r {
		r[i].Unmatched = standing.expectsFinding() && len(evidence.Confirms(standing.Entry)) == 0
	}
	return r, nil
}

func (s Standing) expectsFinding() bool { return s.State == lock.Holds && s.Entry.ExpectsFinding() }

// Count returns how many entries are in a state.
func (r Report) Count(state lock.State) int {
	return r.count(func(s Standing) bool { return s.State == state })
}

func (r Report) moved() int {
	return r.count(func(s Standing) bool { return s.Moved && s.State != lock.Stale })
}

func (r Report) count(is func(Standing) bool) int {
	return len(r) - len(slices.DeleteFunc(slices.Clone(r), is))
}

// Reanchor stores the places of the entries that moved.
func (r Report) Reanchor(repo *snapshot.Repo) error {
	if r.moved() == 0 {
		return nil
	}
	return ratchet.Update(repo, func(stored []ratchet.Entry) ([]ratchet.Entry, error) {
		for _, standing := range r {
			if i := slices.IndexFunc(stored, standing.Entry.Same); i >= 0 && standing.Moved {
				stored[i] = standing.Reanchored()
			}
		}
		return stored, nil
	})
}

// Show says which entries need a look, and what to do. updated says that Reanchor has run.
func (r Report) Show(say func(format string, args ...any), updated bool) {
	for _, s := range r {
		id, what := s.Entry.ID(), cmp.Or(s.Says, s.Entry.Symbol)
		switch {
		case s.State == lock.Broken:
			say("BROKEN  %s  %s: %s%s", id, report.Place(s.File, s.Line, 0), what, fixOf(s.Entry))
		case s.State == lock.Stale:
			say("STALE   %s  %s: %s; %s", id, s.Entry.File, what, s.Why)
		case s.Moved:
			say("MOVED   %s  %s: %s; now %s", id, s.Entry.File, what, s.place())
		case s.Unmatched:
			say("UNUSED  %s  %s: %s matches no finding; its bug is fixed, or its symbol is misspelt", id, s.Entry.File, what)
		}
	}
	moved, stale := r.moved(), r.Count(lock.Stale)
	summary := fmt.Sprintf("%d of %d in force", r.Count(lock.Holds), len(r))
	for i, count := range []int{moved, stale, r.Count(lock.Broken)} {
		if count > 0 {
			summary += fmt.Sprintf(", %d %s", count, []lock.State{"moved", lock.Stale, lock.Broken}[i])
		}
	}
	say("%s", summary)
	switch {
	case moved > 0 && updated:
		say("Re-anchored what moved. Commit %s.", ratchet.Path)
	case moved > 0:
		say("Run `prevent ratchet verify --update` to re-anchor what moved.")
	}
	if stale > 0 {
		say("A stale entry blocks nothing. Check its code, then `prevent ratchet remove ID`.")
	}
}

// Today says what has become of an entry's code since its fix, or "" if nothing.
func (s Standing) Today() string {
	switch {
	case s.State == lock.Broken:
		return "BROKEN today, at " + report.Place(s.File, s.Line, 0) + ": the lock no longer holds"
	case s.State == lock.Stale:
		return "stale today: " + s.Why
	case s.Moved:
		return "today in " + s.place()
	}
	return ""
}

func (s Standing) place() string { return strings.TrimSpace(s.File + " " + s.Function) }
