package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"prevent/engine/contract"
)

// gitlabSchema is the version of GitLab's security report schemas that the report follows.
const gitlabSchema = "15.0.7"

type gitlabReport struct {
	Version         string                `json:"version"`
	Scan            gitlabScan            `json:"scan"`
	Vulnerabilities []gitlabVulnerability `json:"vulnerabilities"`
}

type gitlabScan struct {
	Analyzer  gitlabTool      `json:"analyzer"`
	Scanner   gitlabTool      `json:"scanner"`
	Type      string          `json:"type"`
	StartTime string          `json:"start_time"`
	EndTime   string          `json:"end_time"`
	Status    string          `json:"status"`
	Messages  []gitlabMessage `json:"messages,omitempty"`
}

type gitlabTool struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Version string `json:"version"`
	Vendor  struct {
		Name string `json:"name"`
	} `json:"vendor"`
}

type gitlabMessage struct {
	Level string `json:"level"`
	Value string `json:"value"`
}

type gitlabVulnerability struct {
	ID          string             `json:"id"`
	Name        string             `json:"name"`
	Description string             `json:"description"`
	Severity    string             `json:"severity"`
	Solution    string             `json:"solution,omitempty"`
	Identifiers []gitlabIdentifier `json:"identifiers"`
	Location    gitlabLocation     `json:"location"`
}

type gitlabIdentifier struct {
	Type  string `json:"type"`
	Name  string `json:"name"`
	Value string `json:"value"`
	URL   string `json:"url,omitempty"`
}

type gitlabLocation struct {
	File      string `json:"file"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
}

// GitLab writes a report as GitLab's SAST report. Allowed findings are left out.
func GitLab(w io.Writer, r *Report, version string, start, end time.Time) error {
	const layout = "2006-01-02T15:04:05"
	tool := gitlabTool{ID: "prevent", Name: "prevent", Version: version}
	tool.Vendor.Name = "prevent"
	out := gitlabReport{Version: gitlabSchema, Vulnerabilities: []gitlabVulnerability{}, Scan: gitlabScan{
		Analyzer: tool, Scanner: tool, Type: "sast", Status: "success", StartTime: start.UTC().Format(layout), EndTime: end.UTC().Format(layout),
	}}
	for _, c := range r.causes() {
		out.Scan.Messages = append(out.Scan.Messages, gitlabMessage{"warn", incomplete + " " + c.words()})
	}
	for _, remark := range r.remarks() {
		out.Scan.Messages = append(out.Scan.Messages, gitlabMessage{"info", Prose(remark)})
	}
	for _, f := range r.standing() {
		out.Vulnerabilities = append(out.Vulnerabilities, f.forGitLab())
	}
	return JSON(w, out)
}

func (f Finding) forGitLab() gitlabVulnerability {
	const maxName = 255
	severities := map[contract.Severity]string{"low": "Low", "medium": "Medium", "high": "High", "critical": "Critical"}
	// GitLab reads the description and the solution as markdown.
	description := []string{CodeSpan(f.Message), ""}
	for _, d := range f.details() {
		if d.label != "fix" {
			description = append(description, "- "+d.label+": "+CodeSpan(d.text))
		}
	}
	sum := sha256.Sum256([]byte(f.ID))
	v := gitlabVulnerability{
		ID: fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16]), Name: cut(Prose(f.title()), maxName),
		Description: strings.Join(append(description, "- id: "+CodeSpan(f.ID)), "\n"), Severity: cmp.Or(severities[f.Severity], "Unknown"),
		Identifiers: []gitlabIdentifier{{Type: "prevent_rule", Name: "prevent " + Safe(f.RuleID), Value: cmp.Or(f.RuleID, f.Detector)}},
		Location:    gitlabLocation{File: cmp.Or(f.File, "."), StartLine: max(f.Line, 1), EndLine: max(f.Line, f.EndLine, 1)},
	}
	if f.Resolution != "" {
		v.Solution = CodeSpan(f.Resolution)
	}
	for _, cwe := range f.CWE {
		number := strconv.Itoa(cwe)
		v.Identifiers = append(v.Identifiers, gitlabIdentifier{"cwe", "CWE-" + number, number, "https://cwe.mitre.org/data/definitions/" + number + ".html"})
	}
	return v
}
