package engine

import (
	"bytes"
	"errors"
	"io/fs"

	"prevent/engine/contract"
	"prevent/engine/snapshot"
	"prevent/policy"
	"prevent/ratchet"
	"prevent/ratchet/track"
)

// ratchetReader is the id under which a ratchet file that cannot be read in the base is reported.
const ratchetReader = "ratchet"

// ratchetFor joins the policy's entries with the base's, so that one commit cannot drop an entry and bring its bug back.
func (g *Gate) ratchetFor(snap *snapshot.Snapshot, options Options) (entries []ratchet.Entry, faults contract.Result) {
	if snap.Base == nil || options.IgnoreBaseRatchet || snap.Base.Holds(ratchet.Path, g.ratchetBytes) && g.ratchetBytes != nil {
		return g.Ratchet, faults
	}
	data, err := snap.Base.ReadFile(ratchet.Path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && bytes.Equal(data, g.ratchetBytes) {
		return g.Ratchet, faults
	}
	var base []ratchet.Entry
	if err == nil {
		base, err = ratchet.Parse(ratchet.Path, data)
	}
	if err != nil {
		faults = gapResult(ratchetReader, ratchet.Path, "the base's entries do not count: "+err.Error())
	}
	return ratchet.Join(g.Ratchet, base), faults
}

// confirmed returns the entries that hold for a finding, pointed at where it is now, and if all is set the others too.
func confirmed(entries []ratchet.Entry, e *Evidence, all bool) []policy.Confirmed {
	findings := make([]contract.Finding, len(e.Input.Findings))
	for i, finding := range e.Input.Findings {
		findings[i] = finding.Finding
	}
	snap := e.request.Snapshot
	held := track.InForce(entries, snap, e.Project(), findings)
	if all {
		held = ratchet.Join(held, entries)
	}
	files := map[string]bool{}
	for _, finding := range findings {
		files[finding.File] = true
	}
	list := make([]policy.Confirmed, len(held))
	for i, entry := range held {
		list[i] = policy.Confirmed{Entry: entry, Exact: files[entry.File] || snap.Tree.IsFile(entry.File)}
	}
	return list
}

// Confirmed returns the whole ratchet as Rego sees it in a tree.
func (g *Gate) Confirmed(tree *snapshot.Tree) []policy.Confirmed {
	list := make([]policy.Confirmed, len(g.Ratchet))
	for i, entry := range g.Ratchet {
		list[i] = policy.Confirmed{Entry: entry, Exact: tree.IsFile(entry.File)}
	}
	return list
}
