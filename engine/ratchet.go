package engine

import (
	"fmt"

	"prevent/engine/contract"
	"prevent/engine/snapshot"
	"prevent/policy"
	"prevent/ratchet"
	"prevent/ratchet/track"
)

// ratchetReader is the id under which the gate reports on the ratchet file itself.
const ratchetReader = "ratchet"

// ratchetFor joins the policy's entries with the base's, so that one commit cannot drop an entry and bring its bug back.
func (g *Gate) ratchetFor(snap *snapshot.Snapshot, options Options) (entries []ratchet.Entry, remarks contract.Result) {
	if snap.Base == nil || options.IgnoreBaseRatchet || snap.Merged == nil && snap.Base.Holds(ratchet.Path, g.ratchetBytes) && g.ratchetBytes != nil {
		return g.Ratchet, remarks
	}
	before, err := ratchet.In(snap.Base)
	if err != nil {
		return g.Ratchet, gapResult(ratchetReader, ratchet.Path, "the base's entries do not count: "+err.Error())
	}
	remarks.Detector, before = ratchetReader, merged(snap, before)
	if after, err := ratchet.In(snap.Tree); err == nil {
		remarks.Notices = dropped(ratchet.Without(before, after))
	}
	return ratchet.Join(g.Ratchet, before), remarks
}

// merged adds to the base's entries those that the other side of a merge added, and takes out those that it removed.
func merged(snap *snapshot.Snapshot, entries []ratchet.Entry) []ratchet.Entry {
	for i, parent := range snap.Merged {
		theirs, theirErr := ratchet.In(parent)
		if ancestor, err := ratchet.In(snap.Ancestors[i]); err == nil && theirErr == nil {
			entries = ratchet.Merge(ancestor, entries, theirs)
		}
	}
	return entries
}

func dropped(entries []ratchet.Entry) (notices []string) {
	const maxNamed = 5
	for _, entry := range entries[:min(len(entries), maxNamed)] {
		notices = append(notices, fmt.Sprintf("this change drops %s in %s from the ratchet; it counts for the last time", entry.Symbol, entry.File))
	}
	if more := len(entries) - maxNamed; more > 0 {
		notices = append(notices, fmt.Sprintf("this change drops %d more from the ratchet", more))
	}
	return notices
}

// Confirms returns the findings for which an entry holds.
func (e *Evidence) Confirms(entry ratchet.Entry) []contract.Finding {
	if e.matcher == nil {
		findings := make([]contract.Finding, len(e.Input.Findings))
		for i, finding := range e.Input.Findings {
			findings[i] = finding.Finding
		}
		e.matcher = track.NewMatcher(e.request.Snapshot, e.Project(), findings)
	}
	return e.matcher.Findings(entry)
}

// confirm gives the policy the entries that hold for a finding, pointed at where it is now, and if all is set the others too.
// Nothing is stored: `ratchet verify --update` does that.
func (e *Evidence) confirm(entries []ratchet.Entry, all bool) (remarks contract.Result) {
	var held []ratchet.Entry
	files, unused := map[string]bool{}, 0
	for _, entry := range entries {
		findings := e.Confirms(entry)
		if len(findings) == 0 && entry.ExpectsFinding() {
			unused++
		}
		for _, finding := range findings {
			entry.File, entry.Symbol, files[finding.File] = finding.File, finding.Symbol, true
			held = append(held, entry)
		}
	}
	if all {
		held = append(held, entries...)
	}
	snap := e.request.Snapshot
	e.Ratchet = []policy.Confirmed{}
	for _, entry := range ratchet.Join(held) {
		e.Ratchet = append(e.Ratchet, policy.Confirmed{Entry: entry, Exact: files[entry.File] || snap.Tree.IsFile(entry.File)})
	}
	if remarks.Detector = ratchetReader; unused > 0 && snap.Mode == snapshot.ModeAll && e.request.Only == nil {
		remarks.Notices = []string{fmt.Sprintf("entries of the ratchet that match no finding: %d; see `prevent ratchet verify`", unused)}
	}
	return remarks
}

// Confirmed returns the whole ratchet as Rego sees it in a tree.
func (g *Gate) Confirmed(tree *snapshot.Tree) []policy.Confirmed {
	list := make([]policy.Confirmed, len(g.Ratchet))
	for i, entry := range g.Ratchet {
		list[i] = policy.Confirmed{Entry: entry, Exact: tree.IsFile(entry.File)}
	}
	return list
}
