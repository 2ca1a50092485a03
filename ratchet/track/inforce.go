package track

import (
	"context"
	"slices"
	"strings"
	"sync"

	"prevent/engine/code"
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

// Matcher finds the findings for which an entry holds.
type Matcher struct {
	// aliased holds the findings for which a stand-in is listed at their sink.
	aliased          map[contract.Alias][]contract.Finding
	finder           func() *Finder
	bySymbol, byStem map[string][]contract.Finding
}

// NewMatcher indexes the findings of a snapshot.
func NewMatcher(snap *snapshot.Snapshot, project *source.Project, findings []contract.Finding) *Matcher {
	m := &Matcher{
		finder: sync.OnceValue(func() *Finder {
			// A confirmed finding is followed by its anchor, which takes no knowledge.
			return NewFinder(snap, code.New(context.Background(), project, code.NewKnowledge(nil)))
		}),
		bySymbol: map[string][]contract.Finding{}, byStem: map[string][]contract.Finding{}, aliased: map[contract.Alias][]contract.Finding{},
	}
	for _, finding := range findings {
		m.add(finding)
		for _, alias := range finding.Aliases {
			atSink := finding
			atSink.File, atSink.Symbol = alias.File, alias.Symbol
			if m.aliased[alias] = append(m.aliased[alias], finding); len(m.aliased[alias]) == 1 {
				m.add(atSink)
			}
		}
	}
	return m
}

func (m *Matcher) add(finding contract.Finding) {
	key := keyOf(finding.Symbol)
	m.bySymbol[key], m.byStem[stem(key)] = append(m.bySymbol[key], finding), append(m.byStem[stem(key)], finding)
}

// Findings returns those for which an entry holds, wherever its code is now.
func (m *Matcher) Findings(entry ratchet.Entry) []contract.Finding {
	var matches []contract.Finding
	for _, match := range m.listed(entry) {
		if place := (contract.Alias{File: match.File, Symbol: match.Symbol}); slices.Contains(match.Aliases, place) {
			matches = append(matches, m.aliased[place]...)
		} else {
			matches = append(matches, match)
		}
	}
	return matches
}

func (m *Matcher) listed(entry ratchet.Entry) []contract.Finding {
	key := keyOf(entry.Symbol)
	if entry.Lock != nil {
		return m.bySymbol[key] // its detector has already followed it
	}
	matches := slices.DeleteFunc(slices.Clone(m.bySymbol[key]), func(finding contract.Finding) bool { return !m.finder().Follows(entry, finding.File) })
	if alike := m.byStem[stem(key)]; len(matches) == 0 && len(alike) > 0 {
		return m.finder().moved(entry, slices.Clone(alike))
	}
	return matches
}

// keyOf ignores case, and hides a route's secret path, which symbols once had in full.
func keyOf(symbol string) string {
	if start, end := strings.Index(symbol, " /"), strings.LastIndexByte(symbol, ':'); start >= 0 && end > start {
		symbol = symbol[:start] + source.HideSecretSegments(symbol[start:end]) + symbol[end:]
	}
	return strings.ToLower(symbol)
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
	a, ok := anchor.Decode(entry.Anchor)
	if !ok {
		return nil
	}
	home := f.Home(entry, a)
	return slices.DeleteFunc(findings, func(finding contract.Finding) bool {
		unit := unitAt(f.Now.Project, finding)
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
