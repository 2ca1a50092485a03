package report

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"prevent/engine/contract"
	"prevent/engine/contract/sarif"
	"prevent/policy"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// GitHub code scanning refuses a whole log that is past one of these.
const (
	maxResults     = 25_000
	maxDescription = 1024
)

// SARIF writes a report for GitHub code scanning and other SARIF readers. A
// result's level is the ladder's action. Allowed findings are left out, since
// GitHub would show a suppressed result as open.
func SARIF(w io.Writer, r *Report, version string) error {
	run := sarif.Run{
		Tool:       sarif.Tool{Driver: sarif.Component{Name: "prevent", Version: version, Rules: []sarif.Rule{}}},
		ColumnKind: "unicodeCodePoints",
		Results:    []sarif.Result{},
	}
	invocation := sarif.Invocation{Successful: new(true), Notifications: notifications(r)}
	findings := r.standing()
	if extra := len(findings) - maxResults; extra > 0 {
		findings = findings[:maxResults]
		invocation.Notifications = append(invocation.Notifications, notification("warning", Plural(extra, "more finding")+" did not fit; --format json lists all"))
	}
	rules, index := &run.Tool.Driver.Rules, map[string]int{}
	for _, f := range findings {
		if _, known := index[f.RuleID]; !known {
			index[f.RuleID] = len(*rules)
			*rules = append(*rules, sarifRule(f, r.Detectors[f.Detector]))
		}
		run.Results = append(run.Results, sarifResult(f, index[f.RuleID]))
	}
	run.Invocations = []sarif.Invocation{invocation}
	return JSON(w, sarif.Log{Schema: sarifSchema, Version: sarif.Version, Runs: []sarif.Run{run}})
}

// ruledLevel is a finding's level as the ladder left it: only what blocks is an error.
func (f Finding) ruledLevel() contract.Level {
	switch {
	case f.Action == policy.Block:
		return contract.LevelError
	case f.Level == contract.LevelNote:
		return contract.LevelNote
	}
	return contract.LevelWarning
}

func (c *cause) level() string {
	if c.Blocks {
		return "error"
	}
	return "warning"
}

func (c *cause) message() string {
	return fmt.Sprintf("%s [%s] %s", incomplete, someOf(c.Detectors), c.Reason)
}

func notifications(r *Report) []sarif.Notification {
	var all []sarif.Notification
	for _, c := range r.causes() {
		n := notification(c.level(), c.message())
		for _, file := range c.Files {
			n.Locations = append(n.Locations, location(file, sarif.Region{}))
		}
		all = append(all, n)
	}
	for _, text := range r.remarks() {
		all = append(all, notification("note", text))
	}
	return all
}

// remarks are the report's notices, and a line for each waiver that the change adds.
func (r *Report) remarks() []string {
	remarks := slices.Clone(r.Notices)
	for _, waiver := range r.Waivers {
		remarks = append(remarks, "new waiver: "+waiver.words())
	}
	if hidden := r.hidden(); hidden != "" {
		remarks = append(remarks, hidden)
	}
	return remarks
}

func notification(level, text string) sarif.Notification {
	return sarif.Notification{Level: level, Message: plain(text)}
}

// plain keeps scanned text from becoming a link, which SARIF allows even in plain messages.
func plain(text string) sarif.Message {
	return sarif.Message{Text: strings.ReplaceAll(Prose(text), "](", "] (")}
}

// sarifRule describes a rule by its first finding, which is one of its gravest.
func sarifRule(f Finding, d Detector) sarif.Rule {
	doc := strings.TrimSpace(d.Doc)
	summary := f.Message
	for paragraph := range strings.SplitSeq(doc, "\n\n") {
		if paragraph != "" && !strings.HasPrefix(paragraph, "#") {
			summary = paragraph
			break
		}
	}
	rule := sarif.Rule{
		ID:               f.RuleID,
		ShortDescription: clipped(plain(cmp.Or(f.ruleTitle(), f.RuleID))),
		FullDescription:  clipped(plain(cmp.Or(summary, f.RuleID))),
		Help:             sarif.Message{Text: cmp.Or(doc, plain(cmp.Or(f.Resolution, f.Message, f.RuleID)).Text), Markdown: doc},
		Default:          sarif.Configuration{Level: string(f.ruledLevel())},
		Properties:       sarif.RuleProperties{Precision: "medium"},
	}
	if d.Precise {
		rule.Properties.Precision = "high"
	}
	tags := []string{d.Domain, f.Class}
	for _, cwe := range f.CWE {
		tags = append(tags, fmt.Sprintf("external/cwe/cwe-%03d", cwe))
	}
	slices.Sort(tags)
	rule.Properties.Tags = slices.DeleteFunc(slices.Compact(tags), func(tag string) bool { return tag == "" })
	if d.Domain == "security" { // GitHub turns each score back into the same word
		rule.Properties.SecuritySeverity = map[contract.Severity]sarif.Loose{"critical": "9.5", "high": "8.0", "medium": "5.0", "low": "2.0"}[f.Severity]
	}
	return rule
}

// ruleTitle is the detector's title, unless the detector has many rules.
func (f Finding) ruleTitle() string {
	if f.RuleID != f.Detector {
		return ""
	}
	return f.Title
}

func clipped(m sarif.Message) sarif.Message { return sarif.Message{Text: cut(m.Text, maxDescription)} }

func sarifResult(f Finding, ruleIndex int) sarif.Result {
	result := sarif.Result{
		RuleID:    f.RuleID,
		RuleIndex: &ruleIndex,
		Level:     string(f.ruledLevel()),
		Message:   plain(f.Message),
		Locations: []sarif.Location{location(f.File, f.region())},
		// GitHub's upload action adds its own key, primaryLocationLineHash, and warns where another value is there.
		Fingerprints: map[string]string{"prevent/v1": f.ID},
		Properties: map[string]sarif.Loose{
			"id": sarif.Loose(f.ID), "detector": sarif.Loose(f.Detector), "symbol": sarif.Loose(f.Symbol),
			"rung": sarif.Loose(f.Rung), "action": sarif.Loose(f.Action), "severity": sarif.Loose(f.Severity), "confidence": sarif.Loose(f.Confidence),
		},
	}
	for _, d := range f.details() {
		if d.label == "doubt" {
			result.Message.Text += "\nDoubt: " + plain(d.text).Text
		}
	}
	if f.Resolution != "" {
		result.Message.Text += "\nFix: " + plain(f.Resolution).Text
	}
	if f.Fix != nil {
		result.Fixes = []sarif.Fix{sarifFix(f.File, f.Fix)}
	}
	var thread sarif.ThreadFlow
	for _, step := range f.Trace {
		place := location(step.File, sarif.Region{StartLine: max(step.Line, 1), StartColumn: max(step.Column, 0)})
		place.Message = plain(step.Note)
		thread.Steps = append(thread.Steps, sarif.FlowStep{Location: place})
	}
	if thread.Steps != nil {
		result.CodeFlows = []sarif.CodeFlow{{Threads: []sarif.ThreadFlow{thread}}}
	}
	return result
}

func sarifFix(file string, fix *contract.Fix) sarif.Fix {
	change := sarif.ArtifactChange{Artifact: location(file, sarif.Region{}).Physical.Artifact}
	for _, e := range fix.Edits {
		deleted := sarif.Region{StartLine: e.Line, StartColumn: e.Column, EndLine: e.EndLine, EndColumn: e.EndColumn}
		change.Replacements = append(change.Replacements, sarif.Replacement{Deleted: deleted, Inserted: sarif.Content{Text: e.Text}})
	}
	return sarif.Fix{Description: plain(fix.Title), Changes: []sarif.ArtifactChange{change}}
}

// region has all four numbers, as GitHub wants. A finding with no end runs to the end of its line.
func (f Finding) region() sarif.Region {
	region := sarif.Region{StartLine: max(f.Line, 1), StartColumn: max(f.Column, 1), EndLine: max(f.EndLine, f.Line, 1), EndColumn: f.EndColumn}
	for _, line := range f.Excerpt {
		if region.EndColumn == 0 && line.Number == region.EndLine {
			region.EndColumn = utf8.RuneCountInString(line.Text) + 1
		}
	}
	if region.EndLine == region.StartLine {
		region.EndColumn = max(region.EndColumn, region.StartColumn)
	}
	region.EndColumn = max(region.EndColumn, 1)
	return region
}

// location puts what has no file at the root, since GitHub wants a place for every result.
func location(file string, region sarif.Region) sarif.Location {
	// A colon in the first segment would make it a scheme.
	uri := strings.ReplaceAll((&url.URL{Path: cmp.Or(file, ".")}).EscapedPath(), ":", "%3A")
	return sarif.Location{Physical: sarif.PhysicalLocation{Artifact: sarif.ArtifactLocation{URI: uri}, Region: region}}
}
