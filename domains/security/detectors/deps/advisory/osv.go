package advisory

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	cvss30 "github.com/pandatix/go-cvss/30"
	cvss31 "github.com/pandatix/go-cvss/31"
	cvss40 "github.com/pandatix/go-cvss/40"

	"prevent/engine/plumbing/textfile"
)

// A record is the part of an OSV record that matters here.
type record struct {
	ID        string     `json:"id"`
	Modified  string     `json:"modified"`
	Withdrawn string     `json:"withdrawn"`
	Aliases   []string   `json:"aliases"`
	Summary   string     `json:"summary"`
	Severity  []vector   `json:"severity"`
	Affected  []affected `json:"affected"`
	Extra     extra      `json:"database_specific"`
}

type vector struct {
	Score string `json:"score"`
}

type affected struct {
	Package struct {
		Ecosystem string `json:"ecosystem"`
		Name      string `json:"name"`
	} `json:"package"`
	Ranges []struct {
		Type   string  `json:"type"`
		Events []event `json:"events"`
	} `json:"ranges"`
	Versions []string `json:"versions"`
	Severity []vector `json:"severity"`
	Extra    extra    `json:"database_specific"`
}

// An event has exactly one of its fields.
type event struct {
	Introduced   string `json:"introduced"`
	Fixed        string `json:"fixed"`
	LastAffected string `json:"last_affected"`
	Limit        string `json:"limit"`
}

// extra holds what GitHub puts in database_specific.
type extra struct {
	Severity  string   `json:"severity"`
	CWE       []string `json:"cwe_ids"`
	LastKnown string   `json:"last_known_affected_version_range"`
}

// UnmarshalJSON keeps the fields that have GitHub's shape: other databases are
// free to use the same keys for something else.
func (e *extra) UnmarshalJSON(data []byte) error {
	type plain extra
	_ = json.Unmarshal(data, (*plain)(e))
	return nil
}

// decodeJSON names the line at which data is not what v needs.
func decodeJSON(file string, data []byte, v any) error {
	data = []byte(textfile.Decode(data))
	place := func(offset int64) string { return fmt.Sprintf("%s:%d", file, textfile.LineAt(data, int(offset))) }
	err := json.Unmarshal(data, v)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s: not JSON: %w", place(syntax.Offset), err)
	}
	if shape, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: unexpected %s for %s", place(shape.Offset), shape.Value, cmp.Or(shape.Field, "the document"))
	}
	return err
}

// addRecord files r under each npm package it affects, and reports whether
// there was one.
func (s Set) addRecord(r record) bool {
	if r.ID == "" || r.Withdrawn != "" {
		return false
	}
	added := false
	cwe := weaknesses(r.Extra.CWE)
	for _, a := range r.Affected {
		if a.Package.Ecosystem != "npm" || a.Package.Name == "" {
			continue
		}
		label := cmp.Or(r.Extra.Severity, ratingOf(a.Severity), ratingOf(r.Severity))
		if strings.HasPrefix(r.ID, "MAL-") {
			label = string(Malicious)
		}
		s[a.Package.Name] = append(s[a.Package.Name], Advisory{
			ID: r.ID, Aliases: r.Aliases, Summary: r.Summary, Severity: rate(label, cwe), CWE: cwe,
			Versions: a.Versions, Intervals: a.intervals(),
		})
		added = true
	}
	return added
}

func weaknesses(names []string) []int {
	var numbers []int
	for _, name := range names {
		if n, err := strconv.Atoi(strings.TrimPrefix(strings.TrimSpace(name), "CWE-")); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// ratingOf is the label of the worst CVSS 3 or 4 vector, or empty without one.
func ratingOf(vectors []vector) string {
	score := 0.0
	for _, v := range vectors {
		if c, err := cvss40.ParseVector(v.Score); err == nil {
			score = max(score, c.Score())
		} else if c, err := cvss31.ParseVector(v.Score); err == nil {
			score = max(score, c.BaseScore())
		} else if c, err := cvss30.ParseVector(v.Score); err == nil {
			score = max(score, c.BaseScore())
		}
	}
	if label, err := cvss31.Rating(score); err == nil && score > 0 {
		return label
	}
	return ""
}

func (a affected) intervals() []Interval {
	var all []Interval
	for _, r := range a.Ranges {
		if r.Type == "SEMVER" || r.Type == "ECOSYSTEM" {
			all = append(all, intervalsOf(r.Events)...)
		}
	}
	// Where no fixed release is in the registry, GitHub gives the upper bound only here.
	known, err := parseRange(a.Extra.LastKnown)
	if err != nil || len(known) != 1 {
		return all
	}
	for i, interval := range all {
		if interval == (Interval{From: interval.From}) {
			all[i].Through, all[i].Below = known[0].Through, known[0].Below
		}
	}
	return all
}

// intervalsOf pairs up the events of one range, which may come in any order.
func intervalsOf(events []event) []Interval {
	limit, events := splitLimit(events)
	slices.SortStableFunc(events, byVersion)
	var intervals []Interval
	var open *Interval
	var unusedFix string
	for _, e := range events {
		switch {
		case e.Introduced != "" && open == nil && e.Introduced != unusedFix:
			intervals = append(intervals, Interval{From: e.version(), Below: limit})
			open = &intervals[len(intervals)-1]
		case e.Introduced == "" && open != nil:
			open.Fixed, open.Through, open = e.Fixed, e.LastAffected, nil
		case e.Fixed != "":
			unusedFix = e.Fixed
		}
	}
	return intervals
}

// splitLimit returns the highest limit, empty for none, and the other events.
func splitLimit(events []event) (limit string, rest []event) {
	unlimited := false
	for _, e := range events {
		switch {
		case e.Limit != "":
			limit, unlimited = later(limit, e.Limit), unlimited || strings.Contains(e.Limit, "*")
		case e != event{}:
			rest = append(rest, e)
		}
	}
	if unlimited {
		return "", rest
	}
	return limit, rest
}

// version is empty for "introduced: 0", which is below even 0.0.0-alpha.
func (e event) version() string {
	if e.Introduced == "0" {
		return ""
	}
	return cmp.Or(e.Introduced, e.Fixed, e.LastAffected)
}

// byVersion orders events. At one version a fix ends the interval before it,
// then the next may start, and may also end there.
func byVersion(a, b event) int {
	x, y := a.version(), b.version()
	if x == "" || y == "" {
		return cmp.Compare(x, y)
	}
	step := func(e event) int { return slices.Index([]string{e.Fixed, e.Introduced, e.LastAffected}, e.version()) }
	return cmp.Or(Compare(x, y), step(a)-step(b))
}
