package advisory

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// An Audit is the report of npm audit or pnpm audit.
type Audit struct {
	Advisories Set
	// Audited is how many packages the report says it covers; -1 if it does not say.
	Audited int
	// Unproven marks an npm report without findings, which is also what npm
	// prints, with exit code 0, when it is offline and has asked nobody.
	Unproven bool
}

type auditReport struct {
	// npm 7 and later
	Version         int `json:"auditReportVersion"`
	Vulnerabilities map[string]struct {
		Via []json.RawMessage `json:"via"` // an advisory, or the name of a vulnerable dependency
	} `json:"vulnerabilities"`

	// pnpm, and npm 6
	Advisories map[string]auditEntry `json:"advisories"`

	Metadata struct {
		Total        *int            `json:"totalDependencies"`
		Dependencies json.RawMessage `json:"dependencies"`
	} `json:"metadata"`

	// What either prints when it cannot ask the registry.
	Message string `json:"message"`
	Error   *struct {
		Message string `json:"message"`
		Summary string `json:"summary"`
	} `json:"error"`
}

// An auditEntry is one advisory, under npm's field names or pnpm's.
type auditEntry struct {
	Name       string          `json:"name"`
	Module     string          `json:"module_name"`
	Title      string          `json:"title"`
	URL        string          `json:"url"`
	GitHubID   string          `json:"github_advisory_id"`
	CVEs       []string        `json:"cves"`
	Severity   string          `json:"severity"`
	CWE        json.RawMessage `json:"cwe"` // a list, or one string
	Range      string          `json:"range"`
	Vulnerable string          `json:"vulnerable_versions"`
}

// ParseAudit reads the output of `npm audit --json` or `pnpm audit --json`.
// The error that either prints in place of a report is an error here too.
func ParseAudit(file string, data []byte) (Audit, error) {
	var report auditReport
	if err := decodeJSON(file, data, &report); err != nil {
		return Audit{}, err
	}
	if report.Error != nil {
		cause := cmp.Or(report.Message, report.Error.Message, report.Error.Summary, "no reason given")
		return Audit{}, fmt.Errorf("%s: the audit failed: %s", file, withoutPasswords(cause))
	}
	isNPM := report.Version == 2 && report.Vulnerabilities != nil
	if !isNPM && report.Advisories == nil {
		return Audit{}, fmt.Errorf("%s: not a report of npm audit or pnpm audit", file)
	}
	entries, err := report.entries()
	if err != nil {
		return Audit{}, fmt.Errorf("%s: %w", file, err)
	}
	audit := Audit{Advisories: Set{}, Audited: report.audited(), Unproven: isNPM && len(entries) == 0}
	for _, entry := range entries {
		a, err := entry.advisory()
		if err != nil {
			return Audit{}, fmt.Errorf("%s: %s: %w", file, a.ID, err)
		}
		name := cmp.Or(entry.Name, entry.Module)
		audit.Advisories[name] = append(audit.Advisories[name], a)
	}
	return audit, nil
}

// withoutPasswords hides the user information of the registry URLs in text.
func withoutPasswords(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		words[i] = redact(word)
	}
	return strings.Join(words, " ")
}

func (r auditReport) entries() ([]auditEntry, error) {
	var entries []auditEntry
	for _, id := range slices.Sorted(maps.Keys(r.Advisories)) {
		entries = append(entries, r.Advisories[id])
	}
	for _, name := range slices.Sorted(maps.Keys(r.Vulnerabilities)) {
		for _, via := range r.Vulnerabilities[name].Via {
			if via[0] == '"' {
				continue
			}
			entry := auditEntry{Name: name}
			if json.Unmarshal(via, &entry) != nil {
				return nil, fmt.Errorf("%s: an advisory of an unknown shape", name)
			}
			entries = append(entries, entry)
		}
	}
	return entries, nil
}

func (r auditReport) audited() int {
	counts := struct{ Total int }{-1}
	if r.Metadata.Total != nil {
		return *r.Metadata.Total
	}
	_ = json.Unmarshal(r.Metadata.Dependencies, &counts) // an object only in npm's report
	return counts.Total
}

func (e auditEntry) advisory() (Advisory, error) {
	var names []string
	if json.Unmarshal(e.CWE, &names) != nil {
		names = strings.Split(strings.Trim(string(e.CWE), `"`), ",")
	}
	cwe := weaknesses(names)
	a := Advisory{ID: cmp.Or(e.GitHubID, path.Base(e.URL)), Aliases: e.CVEs, Summary: e.Title, Severity: rate(e.Severity, cwe), CWE: cwe}
	intervals, err := parseRange(cmp.Or(e.Range, e.Vulnerable))
	for i := range intervals {
		// The registry names no fix, and both clients take an exclusive bound for it.
		intervals[i].Fixed, intervals[i].Below = intervals[i].Below, ""
	}
	a.Intervals = intervals
	return a, err
}

// parseRange reads the plain comparisons in which advisories are written, such
// as ">=1.0.0 <1.2.6 || =2.0.0", or "*".
func parseRange(text string) ([]Interval, error) {
	var intervals []Interval
	for alternative := range strings.SplitSeq(text, "||") {
		interval, ok := parseInterval(strings.Fields(strings.ReplaceAll(alternative, ",", " ")))
		if !ok {
			return nil, fmt.Errorf("cannot read the version range %q", text)
		}
		intervals = append(intervals, interval)
	}
	return intervals, nil
}

func parseInterval(words []string) (interval Interval, ok bool) {
	if len(words) == 3 && words[1] == "-" {
		words = []string{">=" + words[0], "<=" + words[2]}
	}
	operator := ""
	for _, word := range words {
		version := strings.TrimLeft(word, "<>=")
		operator += word[:len(word)-len(version)]
		release, _, _ := strings.Cut(version, "-")
		switch {
		case version == "": // a space after the operator
			continue
		case word == "*":
		case release == "" || strings.Trim(release, "0123456789.") != "" || !interval.bound(operator, version):
			return interval, false
		}
		operator = ""
	}
	return interval, len(words) > 0 && operator == ""
}

func (i *Interval) bound(operator, version string) bool {
	switch operator {
	case ">=":
		if version != "0" {
			i.From = version
		}
	case ">":
		i.After = version
	case "<=":
		i.Through = version
	case "<":
		i.Below = version
	case "=", "":
		i.From, i.Through = version, version
	default:
		return false
	}
	return true
}
