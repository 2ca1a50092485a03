// Package locks is the detector that checks the locks in the ratchet.
package locks

import (
	"fmt"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/snapshot"
	"prevent/ratchet"
	"prevent/ratchet/lock"
	"prevent/ratchet/track"
)

// New returns the detector's check.
func New(*detector.Detector) (detector.Check, error) { return check, nil }

func check(p *detector.Pass) error {
	entries, err := entriesFor(p)
	if err != nil {
		return err
	}
	if len(entries) == 0 {
		return nil
	}
	finder := track.NewFinder(p.Snapshot, p.Model)
	// While a re-anchored lock is being committed, the base has it too.
	reported := map[string]bool{}
	for _, entry := range entries {
		if entry.Lock == nil || reported[entry.Symbol] {
			continue
		}
		if err := p.Context.Err(); err != nil {
			return err
		}
		status, err := lock.Follow(finder, entry)
		if err != nil {
			p.Gap(entry.File, err.Error())
		} else if status != nil {
			reported[entry.Symbol] = status.State == lock.Broken
			report(p, entry, status)
		}
	}
	return nil
}

// entriesFor returns the gate's entries or, for a cell, the cell's own.
func entriesFor(p *detector.Pass) ([]ratchet.Entry, error) {
	if !p.Proving {
		return p.Ratchet, nil
	}
	return ratchet.In(p.Snapshot.Tree)
}

func report(p *detector.Pass, entry ratchet.Entry, status *lock.Status) {
	if status.Unit != nil {
		p.Scanned(status.Unit.File.Path)
	}
	switch {
	case status.State == lock.Stale:
		p.Notice(fmt.Sprintf("stale lock in %s, as %s: %s; see `prevent ratchet verify`", entry.File, status.Why, status.Lock.Says))
	case status.State == lock.Broken:
		finding := contract.Finding{
			RuleID: "lock-" + string(status.Lock.Kind), Class: entry.Class, Symbol: entry.Symbol, Code: entry.Symbol,
			Message: "a fixed bug is back; this no longer holds: " + status.Lock.Says,
		}
		if status.Inherited {
			finding.RuleID, finding.Level, finding.AlreadyBroken = "lock-already-broken", contract.LevelWarning, true
			finding.Message = "a lock was broken before this change, and still is: " + status.Lock.Says
		}
		if !status.Lock.Secret {
			p.Report(status.File, status.Node, finding)
			return
		}
		// With no line, the report quotes no code.
		finding.File = status.File.Path
		finding.Message += fmt.Sprintf(" (line %d, not shown)", status.File.Line(status.File.Start(status.Node)))
		p.Add(finding)
	case status.Moved && p.Snapshot.Mode != snapshot.ModeEdit:
		p.Notice(fmt.Sprintf("a lock of %s holds at its new place; `prevent ratchet verify --update` records the move", entry.File))
	}
}
