package advisory

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// osv is a record for the package "left", with more top-level members in rest.
func osv(id, events, rest string) string {
	return fmt.Sprintf(`{"id": %q, "modified": "2026-01-02T03:04:05Z", %s
		"affected": [{"package": {"ecosystem": "npm", "name": "left"}, "ranges": [{"type": "SEMVER", "events": [%s]}]}]}`, id, rest, events)
}

func setOf(t *testing.T, records ...string) Set {
	t.Helper()
	set := Set{}
	for _, text := range records {
		var r record
		if err := decodeJSON("record", []byte(text), &r); err != nil {
			t.Fatal(err)
		}
		set.addRecord(r)
	}
	return set
}

func describe(matches []Match) string {
	var parts []string
	for _, m := range matches {
		parts = append(parts, strings.TrimSpace(fmt.Sprint(m.ID, " ", m.Severity, " ", m.Aliases, " ", m.Fixed)))
	}
	return strings.Join(parts, "; ")
}

func TestAffecting(t *testing.T) {
	const always = `{"introduced": "0"}`
	lastKnown := strings.Replace(osv("A", always, ""), `"ranges"`, `"database_specific": {"last_known_affected_version_range": "<= 5.0.0"}, "ranges"`, 1)
	listed := strings.Replace(osv("A", "", ""), `"ranges"`, `"versions": ["3.3.6"], "ranges"`, 1)
	tests := []struct {
		name, version, want string
		records             []string
	}{
		{"a pre-release is before its fix", "2.0.0-rc.1", "A unrated [] 2.0.0", []string{osv("A", always+`,{"fixed": "2.0.0"}`, "")}},
		{"zero is below everything", "0.0.0-alpha", "A unrated []", []string{osv("A", always, "")}},
		{"numbers are not text", "1.10.0", "", []string{osv("A", always+`,{"fixed": "1.9.0"}`, "")}},
		{"last affected is affected", "5.0.0", "A unrated []", []string{osv("A", always+`,{"last_affected": "5.0.0"}`, "")}},
		{"within the last known range", "5.0.0", "A unrated []", []string{lastKnown}},
		{"past the last known range", "5.0.1", "", []string{lastKnown}},
		{"a listed version", "3.3.6", "A unrated []", []string{listed}},
		{"beside a listed version", "3.3.7", "", []string{listed}},
		{"past a limit", "3.0.0", "", []string{osv("A", always+`,{"limit": "3.0.0"}`, "")}},
		{"fixed where introduced", "2.0.0", "", []string{osv("A", `{"introduced": "1.0.0"},{"fixed": "1.0.0"}`, "")}},
		{"withdrawn", "1.0.0", "", []string{osv("A", always, `"withdrawn": "2026-01-01T00:00:00Z",`)}},
		{"another ecosystem", "1.0.0", "", []string{strings.Replace(osv("A", always, ""), "npm", "Go", 1)}},
		{"malicious by id", "1.0.0", "MAL-1 malicious []", []string{osv("MAL-1", always, "")}},
		{"malicious by weakness", "1.0.0", "A malicious []", []string{osv("A", always, `"database_specific": {"severity": "LOW", "cwe_ids": ["CWE-506"]},`)}},
		{"rated by CVSS 3", "1.0.0", "A high []", []string{osv("A", always, `"severity": [{"score": "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:H"}], "database_specific": {"severity": 3},`)}},
		{"rated by CVSS 4", "1.0.0", "A critical []", []string{osv("A", always, `"severity": [{"score": "CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N"}],`)}},
		{"aliases merge, worst first", "1.0.0", "B high [A CVE-1] 2.0.0; C low []", []string{
			osv("C", always, `"database_specific": {"severity": "LOW"},`),
			osv("A", always+`,{"fixed": "2.0.0"}`, `"aliases": ["CVE-1"],`),
			osv("B", always, `"aliases": ["CVE-1"], "database_specific": {"severity": "HIGH"},`),
		}},
	}
	for _, test := range tests {
		if got := describe(Affecting(setOf(t, test.records...)["left"], test.version)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestUpgradeSkipsAFixThatIsItselfAffected(t *testing.T) {
	set := setOf(t,
		osv("A", `{"introduced": "0"},{"fixed": "2.0.0"}`, ""),
		osv("B", `{"introduced": "1.5.0"},{"fixed": "2.1.0"}`, ""),
		osv("C", `{"introduced": "9.0.0"}`, ""))
	for version, want := range map[string]string{"1.0.0": "2.1.0", "9.1.0": ""} {
		if got := Upgrade(set["left"], version); got != want {
			t.Errorf("from %s: got %q, want %q", version, got, want)
		}
	}
}

func TestEventsInAnyOrderCoverTheirIntervals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		version := func(n int) string { return fmt.Sprintf("1.%d.0", n) }
		var events []event
		var want [40]bool
		for from := rapid.IntRange(0, 9).Draw(t, "start"); from < 30; from += rapid.IntRange(0, 9).Draw(t, "gap") {
			next := from + rapid.IntRange(1, 5).Draw(t, "length")
			end := rapid.SampledFrom([]event{{Fixed: version(next)}, {LastAffected: version(next - 1)}}).Draw(t, "end")
			events = append(events, event{Introduced: version(from)}, end)
			for ; from < next; from++ {
				want[from] = true
			}
		}
		a := Advisory{Intervals: intervalsOf(rapid.Permutation(events).Draw(t, "order"))}
		for n := range want {
			if _, got := a.affects(version(n)); got != want[n] {
				t.Fatalf("%s affected: %v, by %v", version(n), got, a.Intervals)
			}
		}
	})
}

const (
	npmReport = `{"auditReportVersion": 2, "metadata": {"dependencies": {"total": 7}}, "vulnerabilities": {
		"user": {"via": ["left"]},
		"left": {"via": [{"name": "left", "url": "https://example.com/GHSA-1", "severity": "high", "cwe": ["CWE-400"], "range": ">=1.0.0 <1.2.6"}]}}}`
	pnpmReport = `{"metadata": {"dependencies": 3, "totalDependencies": 7}, "advisories": {"1": {"module_name": "left",
		"github_advisory_id": "GHSA-1", "severity": "high", "cwe": "CWE-400", "vulnerable_versions": "=0.1.0 || >= 1.0.0, < 1.2.6"}}}`
)

func TestParseAudit(t *testing.T) {
	for _, report := range []string{npmReport, pnpmReport, "\ufeff" + npmReport} {
		audit, err := ParseAudit("audit.json", []byte(report))
		if err != nil || audit.Audited != 7 || audit.Unproven || len(audit.Advisories) != 1 {
			t.Fatalf("got %+v, %v", audit, err)
		}
		matches := Affecting(audit.Advisories["left"], "1.2.5")
		if got := describe(matches); got != "GHSA-1 high [] 1.2.6" || !slices.Equal(matches[0].CWE, []int{400}) {
			t.Errorf("got %+v", matches)
		}
		if matches := Affecting(audit.Advisories["left"], "0.9.0"); matches != nil {
			t.Errorf("below the range: got %+v", matches)
		}
	}
}

func TestParseAuditRefusesWhatIsNoReport(t *testing.T) {
	for report, want := range map[string]string{
		`{"message": "request to https://me:secret@example.com/x failed", "error": {}}`: "audit.json: the audit failed: request to https://example.com/x failed",
		`{"error": {"code": "pnpm", "message": "fetch failed"}}`:                        "audit.json: the audit failed: fetch failed",
		`{}`:                   "audit.json: not a report",
		`{"advisories": null}`: "audit.json: not a report",
		"\nfetch failed":       "audit.json:2: not JSON",
		"":                     "audit.json:1: not JSON",
		strings.Replace(npmReport, ">=1.0.0 <1.2.6", "^1.x", 1): `audit.json: GHSA-1: cannot read the version range "^1.x"`,
	} {
		if _, err := ParseAudit("audit.json", []byte(report)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", report, err, want)
		}
	}
}

func FuzzRecordsAndAudits(f *testing.F) {
	f.Add(npmReport, "1.2.5")
	f.Add(pnpmReport, "0.1.0")
	f.Add(osv("A", `{"introduced": "0"},{"fixed": "2.0.0"},{"limit": "*"}`, ""), "1.0.0-a")
	f.Fuzz(func(t *testing.T, text, version string) {
		set := Set{}
		if audit, err := ParseAudit("audit.json", []byte(text)); err == nil {
			set = audit.Advisories
		}
		var r record
		if json.Unmarshal([]byte(text), &r) == nil {
			set.addRecord(r)
		}
		for _, advisories := range set {
			if to := Upgrade(advisories, version); to != "" && len(Affecting(advisories, to)) > 0 {
				t.Errorf("the upgrade to %q is affected too", to)
			}
		}
	})
}
