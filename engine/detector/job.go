package detector

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"prevent/engine/contract"
	"prevent/engine/source"
)

// job gathers one detector's result from many goroutines.
type job struct {
	*Detector

	mu     sync.Mutex
	result contract.Result
	// handed are the files that an outside program is to get.
	handed []string
}

func (j *job) locked(change func(*contract.Result)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.result)
}

// add takes a finding, with the manifest's values for what it leaves empty.
func (j *job) add(f contract.Finding) {
	f.RuleID, f.Class, f.Level = cmp.Or(f.RuleID, j.ID), cmp.Or(f.Class, j.Class), cmp.Or(f.Level, j.Level)
	f.Message, f.Resolution = cmp.Or(f.Message, j.Message), cmp.Or(f.Resolution, j.Resolution)
	if !slices.Contains(contract.Severities, f.Severity) {
		f.Severity = j.Severity
	}
	if !slices.Contains(contract.Confidences, f.Confidence) {
		f.Confidence = contract.ConfidenceMedium
		if len(f.Doubts) == 0 && (j.Precise() || f.Level == contract.LevelError) {
			f.Confidence = contract.ConfidenceHigh
		}
	}
	if f.Level == contract.LevelError && f.Confidence != contract.ConfidenceHigh {
		f.Level = contract.LevelWarning
	}
	if len(f.CWE) == 0 {
		f.CWE = j.CWE
	}
	f.CWE = f.CWE[:min(len(f.CWE), maxCWEs)]
	if f.Band == 0 && j.Band != 3 {
		f.Band = j.Band
	}
	j.locked(func(r *contract.Result) { r.Findings = append(r.Findings, f) })
}

func (j *job) gap(file, reason string) {
	j.locked(func(r *contract.Result) {
		r.Coverage.Unresolved = append(r.Coverage.Unresolved, contract.Unresolved{File: file, Reason: reason})
	})
}

// fail records that the detector did not do its work on the files.
func (j *job) fail(reason string, files ...string) {
	j.locked(func(r *contract.Result) { r.Status = contract.StatusError })
	if len(files) == 0 {
		j.gap("", reason)
	}
	for _, file := range files {
		j.gap(file, reason)
	}
}

func (j *job) scanned(file string) {
	j.locked(func(r *contract.Result) { r.Coverage.Scanned = append(r.Coverage.Scanned, file) })
}

func (j *job) notice(text string) {
	j.locked(func(r *contract.Result) { r.Notices = append(r.Notices, text) })
}

// include adds what the detector has found in other files.
func (j *job) include(more contract.Result) {
	j.locked(func(r *contract.Result) {
		r.Status, r.Findings, r.Notices = cmp.Or(r.Status, more.Status), append(r.Findings, more.Findings...), append(r.Notices, more.Notices...)
		r.Coverage.Scanned = append(r.Coverage.Scanned, more.Coverage.Scanned...)
		r.Coverage.Unresolved = append(r.Coverage.Unresolved, more.Coverage.Unresolved...)
	})
}

// contain runs work, and turns its error or panic into a gap for file.
func (j *job) contain(file string, work func() error) {
	defer func() {
		if fault := recover(); fault != nil {
			j.fail(fmt.Sprintf("the detector failed: %v", fault), file)
		}
	}()
	if err := work(); err != nil {
		j.fail(err.Error(), file)
	}
}

// finish puts the result in an order that does not depend on scheduling.
func (j *job) finish() contract.Result {
	result := j.result
	result.Detector = j.ID
	slices.Sort(result.Coverage.Scanned)
	result.Coverage.Scanned = slices.Compact(result.Coverage.Scanned)
	slices.Sort(result.Notices)
	result.Notices = slices.Compact(result.Notices)
	slices.SortFunc(result.Coverage.Unresolved, func(a, b contract.Unresolved) int {
		return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Reason, b.Reason))
	})
	result.Coverage.Unresolved = slices.Compact(result.Coverage.Unresolved)

	slices.SortFunc(result.Findings, func(a, b contract.Finding) int {
		if order := comparePlace(a, b); order != 0 {
			return order
		}
		// Of the ways to one place, the gravest and then the shortest is kept.
		return cmp.Or(gravity(b.Level)-gravity(a.Level), slices.Index(contract.Confidences, b.Confidence)-slices.Index(contract.Confidences, a.Confidence),
			len(a.Doubts)-len(b.Doubts), len(a.Trace)-len(b.Trace),
			strings.Compare(fmt.Sprint(a.Trace, a.Message, a.Doubts), fmt.Sprint(b.Trace, b.Message, b.Doubts)))
	})
	result.Findings = j.merge(result.Findings)
	nameSymbols(result.Findings)
	result.Settle()
	return result
}

// merge keeps the first of the sorted findings at each place, with the others as its Ways.
func (j *job) merge(findings []contract.Finding) []contract.Finding {
	var merged []contract.Finding
	for len(findings) > 0 {
		f, count := findings[0], 1
		for count < len(findings) && comparePlace(f, findings[count]) == 0 && (j.rule != nil || j.Builtin != "" || f.Message == findings[count].Message) {
			count++
		}
		if count > 1 {
			starts := map[contract.Start]bool{}
			for _, way := range findings[:count] {
				f.Indirect = f.Indirect && (way.Indirect || way.Level != f.Level)
				for _, start := range way.Starts {
					starts[start] = starts[start] || way.Level == f.Level
				}
			}
			maps.DeleteFunc(starts, func(_ contract.Start, counts bool) bool { return !counts })
			f.Ways, f.Starts = findings[:count], slices.SortedFunc(maps.Keys(starts), func(a, b contract.Start) int {
				return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Function, b.Function))
			})
		}
		merged, findings = append(merged, f), findings[count:]
	}
	return merged
}

func comparePlace(a, b contract.Finding) int {
	return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, a.EndLine-b.EndLine, a.EndColumn-b.EndColumn,
		strings.Compare(a.RuleID, b.RuleID), strings.Compare(a.Symbol, b.Symbol), strings.Compare(a.Code, b.Code))
}

func gravity(level contract.Level) int {
	return slices.Index([]contract.Level{contract.LevelNote, contract.LevelWarning, contract.LevelError}, level)
}

// nameSymbols gives each finding without a symbol one from its rule, function
// and code. Identical ones are numbered, so that the ratchet can confirm just one.
func nameSymbols(findings []contract.Finding) {
	seen := map[[2]string]int{}
	for i := range findings {
		f := &findings[i]
		f.Aliases = aliasesOf(*f)
		if f.Symbol != "" {
			continue
		}
		f.Symbol = symbolOf(f.RuleID, *f)
		key := [2]string{f.File, f.Symbol}
		if seen[key]++; seen[key] > 1 {
			f.Symbol += fmt.Sprintf("#%d", seen[key])
		}
	}
}

func symbolOf(rule string, f contract.Finding) string {
	return fmt.Sprintf("%s:%s:%s", rule, cmp.Or(f.Function, "(top)"), source.Hash(f.Code, f.Operands)[:8])
}

// aliasesOf names a finding by each of its sinks, where stored ratchet entries may stand.
func aliasesOf(f contract.Finding) []contract.Alias {
	var aliases []contract.Alias
	for _, way := range append([]contract.Finding{f}, f.Ways...) {
		if way.Sink == nil {
			continue
		}
		alias := contract.Alias{File: way.Sink.File, Symbol: cmp.Or(way.Sink.Symbol, symbolOf(f.RuleID, *way.Sink))}
		if !slices.Contains(aliases, alias) {
			aliases = append(aliases, alias)
		}
	}
	return aliases
}

func (j *job) hand(file string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.handed = append(j.handed, file)
}
