package deps

import (
	"fmt"
	"slices"
	"strings"

	"prevent/domains/security/detectors/deps/advisory"
	"prevent/domains/security/detectors/deps/lockfile"
	"prevent/engine/contract"
	"prevent/engine/source"
)

// findings gives one finding for all that a version is vulnerable to, since
// one upgrade mends it all. A waived advisory gets a finding of its own, so
// that the policy decides on the waiver and the others stay in force.
func findings(p lockfile.Package, advisories []advisory.Advisory, waivers []waiver) []contract.Finding {
	var found []contract.Finding
	var open []advisory.Match
	for _, m := range advisory.Affecting(advisories, p.Version) {
		i := slices.IndexFunc(waivers, func(w waiver) bool { return w.covers(p.Name, m) })
		if i < 0 {
			open = append(open, m)
			continue
		}
		waived := finding(p, []advisory.Match{m}, m.Fixed)
		waived.Code = source.Hash(p.Name, p.Version, m.ID)
		waived.Waiver = &contract.Waiver{Reason: waivers[i].Reason, Until: waivers[i].Until}
		found = append(found, waived)
	}
	if open == nil {
		return found
	}
	return append(found, finding(p, open, advisory.Upgrade(advisories, p.Version)))
}

// finding describes matches, of which the first is the worst.
func finding(p lockfile.Package, matches []advisory.Match, upgrade string) contract.Finding {
	f := contract.Finding{
		RuleID:     "S11-deps-" + p.Name,
		Level:      contract.LevelWarning,
		Line:       p.Line,
		Symbol:     p.Name,
		Code:       source.Hash(p.Name, p.Version),
		Resolution: resolution(p.Name, matches[0], upgrade),
	}
	if matches[0].Severity.AtLeast(advisory.High) {
		f.Level = contract.LevelError
	}
	var parts []string
	for _, m := range matches {
		parts = append(parts, fmt.Sprintf("%s (%s, %s)", m.ID, m.Severity, fix(m)))
		f.CWE = append(f.CWE, m.CWE...)
	}
	slices.Sort(f.CWE)
	f.CWE = slices.Compact(f.CWE)

	if summary := strings.TrimSuffix(strings.TrimSpace(matches[0].Summary), "."); summary != "" {
		parts[0] += ": " + summary
	}
	f.Message = fmt.Sprintf("%s@%s has %s", p.Name, p.Version, parts[0])
	if len(parts) > 1 {
		f.Message += "; also " + strings.Join(parts[1:], ", ")
	}
	return f
}

func fix(m advisory.Match) string {
	if m.Fixed == "" {
		return "no fixed version"
	}
	return "fixed in " + m.Fixed
}

func resolution(name string, worst advisory.Match, upgrade string) string {
	const orWaive = " If an advisory does not apply, waive it in .prevent/policy.yaml; `prevent explain deps` shows how."
	switch {
	case worst.Severity == advisory.Malicious:
		return fmt.Sprintf("Remove this version of %s, and replace the secrets of every machine that installed it.", name)
	case upgrade != "":
		return fmt.Sprintf("Upgrade %s to %s, through the package that brings it in or with an override.", name, upgrade) + orWaive
	case worst.Fixed != "":
		return fmt.Sprintf("Upgrade %s to %s for %s; no release is known to fix every advisory.", name, worst.Fixed, worst.ID) + orWaive
	}
	return fmt.Sprintf("No release of %s is known to fix this: try its newest, or replace it.", name) + orWaive
}
