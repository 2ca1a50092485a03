// Package advisory says which known vulnerabilities a version of an npm
// package has.
//
// Advisories come from OSV records, kept in an [Index] on disk that [Update]
// builds, or from the report of npm audit or pnpm audit. A check reads one
// small bucket of the index for each package, so its cost follows the lockfile
// and not the number of records.
package advisory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/osv-scalibr/semantic"
)

// Severity is a label; the index stores these words.
type Severity string

// The severities, from the least to the worst.
const (
	Unrated   Severity = "unrated"
	Low       Severity = "low"
	Moderate  Severity = "moderate"
	High      Severity = "high"
	Critical  Severity = "critical"
	Malicious Severity = "malicious"
)

// AtLeast reports whether s is as bad as other, or worse.
func (s Severity) AtLeast(other Severity) bool { return s.rank() >= other.rank() }

func (s Severity) rank() int {
	return slices.Index([]Severity{Unrated, Low, Moderate, High, Critical, Malicious}, s)
}

// rate turns a database's label and weaknesses into a severity.
func rate(label string, cwe []int) Severity {
	const embeddedMaliciousCode = 506
	switch s := Severity(strings.ToLower(label)); {
	case slices.Contains(cwe, embeddedMaliciousCode):
		return Malicious
	case s == "medium":
		return Moderate
	case s.rank() < 0:
		return Unrated
	default:
		return s
	}
}

// An Advisory is what one record says about one package. Its JSON is part of
// the index's format.
type Advisory struct {
	ID        string     `json:"id"`
	Aliases   []string   `json:"aliases,omitempty"`
	Summary   string     `json:"summary,omitempty"`
	Severity  Severity   `json:"severity"`
	CWE       []int      `json:"cwe,omitempty"`
	Versions  []string   `json:"versions,omitempty"`
	Intervals []Interval `json:"intervals,omitempty"`
}

// An Interval is a run of affected versions. An empty bound is no bound.
type Interval struct {
	From    string `json:"from,omitempty"`    // inclusive
	After   string `json:"after,omitempty"`   // exclusive
	Through string `json:"through,omitempty"` // inclusive
	Below   string `json:"below,omitempty"`   // exclusive, and not known to be a fix
	Fixed   string `json:"fixed,omitempty"`   // exclusive
}

func (i Interval) contains(version string) bool {
	return (i.From == "" || Compare(version, i.From) >= 0) &&
		(i.After == "" || Compare(version, i.After) > 0) &&
		(i.Through == "" || Compare(version, i.Through) <= 0) &&
		(i.Below == "" || Compare(version, i.Below) < 0) &&
		(i.Fixed == "" || Compare(version, i.Fixed) < 0)
}

// Compare orders two versions as npm does, pre-releases included.
func Compare(a, b string) int {
	order, _ := semantic.ParseSemverVersion(a).CompareStr(b) // any text has a place in this order
	return order
}

// A Source gives every advisory on a package, whatever its version.
type Source interface {
	Lookup(name string) ([]Advisory, error)
}

// A Set is a [Source] in memory, by package name.
type Set map[string][]Advisory

// Lookup implements [Source].
func (s Set) Lookup(name string) ([]Advisory, error) { return s[name], nil }

// A Match is one vulnerability of one version, under all of its names.
type Match struct {
	ID       string
	Aliases  []string
	Summary  string
	Severity Severity
	CWE      []int
	Fixed    string // the first later version without it; empty if none is known
}

// Named reports whether id is the match's own or one of its aliases.
func (m Match) Named(id string) bool {
	same := func(name string) bool { return strings.EqualFold(name, id) }
	return same(m.ID) || slices.ContainsFunc(m.Aliases, same)
}

// Affecting returns the vulnerabilities of version, the worst first. Records
// that share a name are one vulnerability, rated by the worst of them.
func Affecting(advisories []Advisory, version string) []Match {
	var matches []Match
	for _, a := range advisories {
		if fixed, affected := a.affects(version); affected {
			matches = addMerging(matches, Match{a.ID, a.Aliases, a.Summary, a.Severity, a.CWE, fixed})
		}
	}
	slices.SortFunc(matches, worstFirst)
	return matches
}

func (a Advisory) affects(version string) (fixed string, affected bool) {
	for _, interval := range a.Intervals {
		if interval.contains(version) {
			fixed, affected = later(fixed, interval.Fixed), true
		}
	}
	return fixed, affected || slices.ContainsFunc(a.Versions, func(v string) bool { return Compare(v, version) == 0 })
}

// addMerging appends m, folding into it every match that shares a name with it.
func addMerging(matches []Match, m Match) []Match {
	matches = slices.DeleteFunc(matches, func(other Match) bool {
		same := m.Named(other.ID) || slices.ContainsFunc(other.Aliases, m.Named)
		if same {
			m = merge(m, other)
		}
		return same
	})
	return append(matches, m)
}

func merge(a, b Match) Match {
	if worstFirst(a, b) > 0 {
		a, b = b, a
	}
	a.Aliases = sortedSet(slices.Concat(a.Aliases, b.Aliases, []string{b.ID}))
	a.Aliases = slices.DeleteFunc(a.Aliases, func(name string) bool { return name == a.ID })
	a.CWE = sortedSet(slices.Concat(a.CWE, b.CWE))
	a.Summary = cmp.Or(a.Summary, b.Summary)
	a.Fixed = later(a.Fixed, b.Fixed)
	return a
}

func worstFirst(a, b Match) int {
	return cmp.Or(b.Severity.rank()-a.Severity.rank(), strings.Compare(a.ID, b.ID))
}

// later returns the later of two versions, of which either may be empty.
func later(a, b string) string {
	if a == "" || b != "" && Compare(b, a) > 0 {
		return b
	}
	return a
}

func sortedSet[T cmp.Ordered](values []T) []T {
	slices.Sort(values)
	return slices.Compact(values)
}

// Upgrade returns the first version after version that none of the advisories
// affects, following their fixes. It is empty if one of them has no fix.
func Upgrade(advisories []Advisory, version string) string {
	for {
		matches := Affecting(advisories, version)
		if len(matches) == 0 {
			return version
		}
		for _, m := range matches {
			if m.Fixed == "" {
				return ""
			}
			version = later(version, m.Fixed)
		}
	}
}
