package ratchet

import (
	"slices"

	"prevent/engine/contract"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/ratchet/anchor"
)

// Confirm returns the entry for a finding in a project, anchored if it is in code.
func Confirm(project *source.Project, finding contract.Finding) Entry {
	entry := Entry{Class: finding.Class, File: finding.File, Symbol: finding.Symbol}
	if unit := unitAt(project, finding); unit != nil {
		a := anchor.To(unit)
		a.Rule, a.Code = finding.RuleID, finding.Code
		entry.SetAnchor(a)
	}
	return entry
}

func unitAt(project *source.Project, finding contract.Finding) *anchor.Unit {
	file, err := project.File(finding.File)
	if err != nil || file.Root() == nil {
		return nil
	}
	start, end := file.LineSpan(finding.Line)
	skipped := 1
	for offset, r := range file.Text[start:end] {
		if skipped >= finding.Column && r != ' ' && r != '\t' {
			start += offset
			break
		}
		skipped++
	}
	return anchor.UnitsOf(file).Around(file.NodeAt(start, start))
}

// InForce returns the entries that hold for one of the findings, each pointed
// at where its finding is now. Nothing is stored: `ratchet verify --update` does that.
func InForce(entries []Entry, snap *snapshot.Snapshot, project *source.Project, findings []contract.Finding) []Entry {
	if len(findings) == 0 || len(entries) == 0 {
		return nil
	}
	bySymbol, byCode := map[string][]contract.Finding{}, map[string][]contract.Finding{}
	for _, finding := range findings {
		bySymbol[finding.Symbol] = append(bySymbol[finding.Symbol], finding)
		byCode[finding.RuleID+" "+finding.Code] = append(byCode[finding.RuleID+" "+finding.Code], finding)
	}
	finder := NewFinder(snap, project)
	var held []Entry
	for _, entry := range entries {
		// A lock's detector has already followed it, and reports under its symbol.
		matches := slices.DeleteFunc(slices.Clone(bySymbol[entry.Symbol]), func(finding contract.Finding) bool {
			return entry.Lock == nil && !entry.Follows(snap, finding.File)
		})
		if len(matches) == 0 && entry.Lock == nil {
			if a, ok := entry.ReadAnchor(); ok {
				matches = finder.moved(entry, a, slices.Concat(bySymbol[entry.Symbol], byCode[a.Rule+" "+a.Code]))
			}
		}
		for _, finding := range matches {
			entry.File, entry.Symbol = finding.File, finding.Symbol
			held = append(held, entry)
		}
	}
	return Join(held)
}

// moved returns the findings that are in the function which an entry's has become.
func (f *Finder) moved(entry Entry, a anchor.Anchor, findings []contract.Finding) []contract.Finding {
	if len(findings) == 0 || f.Home(entry, a) != nil {
		return nil
	}
	return slices.DeleteFunc(findings, func(finding contract.Finding) bool {
		unit := unitAt(f.Project, finding)
		return unit == nil || !slices.Contains(a.Alike(unit.File, f.wasHome(entry, a)), unit) || !f.Became(entry, a, unit)
	})
}

// Became reports whether a candidate is the anchor's unit, where nothing but likeness and history can tell.
func (f *Finder) Became(entry Entry, a anchor.Anchor, unit *anchor.Unit) bool {
	kinship := f.Kinship(entry, a, unit)
	return kinship == Successor || kinship == Lookalike && a.Fits(unit) && (unit.Name == a.Function || entry.Follows(f.Snapshot, unit.File.Path))
}
