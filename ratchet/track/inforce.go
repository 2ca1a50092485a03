package track

import (
	"slices"
	"strings"

	"prevent/engine/contract"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/ratchet"
	"prevent/ratchet/anchor"
)

// Confirm returns the entry for a finding in a project, anchored if it is in code.
func Confirm(project *source.Project, finding contract.Finding) ratchet.Entry {
	entry := ratchet.Entry{Class: finding.Class, File: finding.File, Symbol: finding.Symbol}
	if unit := unitAt(project, finding); unit != nil {
		entry.Anchor = anchor.To(unit).Encode()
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
func InForce(entries []ratchet.Entry, snap *snapshot.Snapshot, project *source.Project, findings []contract.Finding) []ratchet.Entry {
	if len(findings) == 0 || len(entries) == 0 {
		return nil
	}
	bySymbol, byStem := map[string][]contract.Finding{}, map[string][]contract.Finding{}
	for _, finding := range findings {
		bySymbol[finding.Symbol] = append(bySymbol[finding.Symbol], finding)
		byStem[stem(finding.Symbol)] = append(byStem[stem(finding.Symbol)], finding)
	}
	finder := NewFinder(snap, project)
	var held []ratchet.Entry
	for _, entry := range entries {
		// A lock's detector has already followed it, and reports under its symbol.
		matches := slices.DeleteFunc(slices.Clone(bySymbol[entry.Symbol]), func(finding contract.Finding) bool {
			return entry.Lock == nil && !finder.Follows(entry, finding.File)
		})
		if len(matches) == 0 && entry.Lock == nil {
			matches = finder.moved(entry, slices.Clone(byStem[stem(entry.Symbol)]))
		}
		for _, finding := range matches {
			entry.File, entry.Symbol = finding.File, finding.Symbol
			held = append(held, entry)
		}
	}
	return ratchet.Join(held)
}

// stem takes the function's name out of a symbol of the usual form, rule:function:hash.
func stem(symbol string) string {
	first, last := strings.IndexByte(symbol, ':'), strings.LastIndexByte(symbol, ':')
	if hash := symbol[last+1:]; first == last || len(hash) < 8 || strings.Trim(hash, "0123456789abcdef") != "" {
		return symbol
	}
	return symbol[:first] + symbol[last:]
}

// moved returns the findings that are in the function which an entry's has become.
func (f *Finder) moved(entry ratchet.Entry, findings []contract.Finding) []contract.Finding {
	if len(findings) == 0 {
		return nil
	}
	a, ok := anchor.Decode(entry.Anchor)
	if !ok {
		return nil
	}
	home := f.Home(entry, a)
	return slices.DeleteFunc(findings, func(finding contract.Finding) bool {
		unit := unitAt(f.Project, finding)
		if home != nil {
			return unit != home
		}
		return unit == nil || !slices.Contains(a.Alike(unit.File, f.wasHome(entry, a)), unit) || !f.Became(entry, a, unit)
	})
}

// Became reports whether a candidate is the anchor's unit, where nothing but likeness and history can tell.
func (f *Finder) Became(entry ratchet.Entry, a anchor.Anchor, unit *anchor.Unit) bool {
	kinship := f.Kinship(entry, a, unit)
	return kinship == Successor || kinship == Lookalike && a.Fits(unit) && (unit.Name == a.Function || f.Follows(entry, unit.File.Path))
}
