package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"prevent/engine/contract"
	"prevent/engine/snapshot"
	"prevent/policy"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// Outline is a comparison of two policies in words. Its text may come from scanned code.
type Outline struct {
	Heading  string     `json:"heading"`
	Headline string     `json:"headline"`
	Table    [][]string `json:"table"`
	Sections []Section  `json:"sections"`
	Notes    []string   `json:"-"`
}

// Section is a titled list in an Outline.
type Section struct {
	Title string `json:"title"`
	Items []Item `json:"items"`
}

// Item is a line with lines below it.
type Item struct {
	Label   string `json:"label"`
	Text    string `json:"text"`
	Details []Item `json:"details,omitempty"`
}

// page is what page.js shows; page/data.d.ts has the same shape.
type page struct {
	Verdict  policy.Verdict          `json:"verdict"`
	Headline string                  `json:"headline"`
	Subject  string                  `json:"subject"`
	Findings []pageFinding           `json:"findings"`
	Routes   []contract.ChangedRoute `json:"routes"`
	// Change is set where there is a base to which a route or a waiver can be new.
	Change  bool                `json:"change"`
	Gaps    []*cause            `json:"gaps"`
	LeftOut map[string][]string `json:"leftOut"`
	Waivers []StandingWaiver    `json:"waivers"`
	Notices []string            `json:"notices"`
	Outline *Outline            `json:"outline,omitempty"`
}

type pageFinding struct {
	ID         string              `json:"id"`
	Detector   string              `json:"detector"`
	Title      string              `json:"title"`
	Message    string              `json:"message"`
	File       string              `json:"file"`
	Line       int                 `json:"line"`
	Action     policy.Action       `json:"action"`
	Severity   contract.Severity   `json:"severity"`
	Confidence contract.Confidence `json:"confidence"`
	Owners     []string            `json:"owners"`
	Old        bool                `json:"old"`
	Steps      []pageStep          `json:"steps"`
	Details    []Item              `json:"details"`
}

type pageStep struct {
	Place string     `json:"place"`
	Note  string     `json:"note"`
	Code  []pageLine `json:"code"`
}

type pageLine struct {
	Number int `json:"number"`
	// Parts are the text before what is marked, what is marked, and the rest.
	Parts [3]string `json:"parts"`
}

// HTML writes a report as one page that needs no network.
func HTML(w io.Writer, r *Report) error { return r.page().write(w) }

// ComparisonHTML writes the page for a comparison, with the later policy's verdict and the findings that move.
func ComparisonHTML(w io.Writer, o Outline, verdict policy.Verdict, moved []Finding) error {
	p := (&Report{Verdict: verdict, Findings: moved, Notices: o.Notes}).page()
	p.Outline, p.Headline, p.Subject = &o, o.Headline, o.Heading
	return p.write(w)
}

func (r *Report) page() *page {
	verdict, counts := r.outcome()
	subject := map[snapshot.Mode]string{
		snapshot.ModeStaged: "The staged change", snapshot.ModeRange: "A range of commits", snapshot.ModeAll: "The whole tree",
		snapshot.ModePaths: "The named files", snapshot.ModeEdit: "An edit", snapshot.ModeHistory: "Past commits",
	}[r.Mode]
	p := &page{
		Verdict: r.Verdict, Headline: strings.ToUpper(verdict[:1]) + verdict[1:], Subject: strings.Trim(subject+": "+counts, ": "),
		Findings: []pageFinding{}, Routes: contract.List(r.Routes), Change: r.judgesChange(), Gaps: r.causes(), LeftOut: r.leftOut(),
		Waivers: contract.List(r.Standing), Notices: contract.List(slices.Clone(r.Notices)),
	}
	if len(r.Coverage.NonProduction) > 0 {
		p.LeftOut["not production code, so only some detectors read it"] = r.Coverage.NonProduction
	}
	if hidden := r.hidden(); hidden != "" {
		p.Notices = append(p.Notices, hidden)
	}
	for _, f := range r.inView() {
		shown := pageFinding{
			ID: f.ID, Detector: f.Detector, Title: f.title(), Message: f.Message, File: f.File, Line: f.Line, Action: f.Action,
			Severity: f.Severity, Confidence: f.Confidence, Owners: contract.List(f.Owners), Old: r.isOld(f), Steps: f.steps(),
		}
		for _, d := range f.details()[1:] {
			if d.label != "path" {
				shown.Details = append(shown.Details, Item{Label: d.label, Text: d.text})
			}
		}
		p.Findings = append(p.Findings, shown)
	}
	return p
}

// steps returns the way to a finding with the code at each place, ending at the finding's own.
func (f Finding) steps() []pageStep {
	var steps []pageStep
	add := func(at contract.Finding, note string, lines []Line) {
		step := pageStep{Place: Place(at.File, at.Line, 0), Note: note, Code: []pageLine{}}
		for _, line := range lines {
			step.Code = append(step.Code, pageLine{line.Number, parts(at, line)})
		}
		steps = append(steps, step)
	}
	last := ""
	for i, step := range f.Trace {
		if i == len(f.Trace)-1 && step.File == f.File && step.Line == f.Line {
			last = step.Note
		} else {
			add(contract.Finding{File: step.File, Line: step.Line, Column: step.Column}, step.Note, f.Context[Spot{step.File, step.Line}])
		}
	}
	add(f.Finding, last, f.Context[Spot{f.File, f.Line}])
	return steps
}

// write needs no escaping of its own: the data goes in as JSON, which has no < in it, and the script sets it only as text.
func (p *page) write(w io.Writer) error {
	data, err := json.Marshal(p)
	if err != nil {
		return err
	}
	allow := func(source string) string {
		// A browser hashes what it has parsed, which has no CR even where the build's checkout did.
		sum := sha256.Sum256([]byte(strings.ReplaceAll(source, "\r\n", "\n")))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	_, err = strings.NewReplacer(
		"{{policy}}", "default-src 'none'; base-uri 'none'; form-action 'none'; script-src "+allow(pageScript)+"; style-src "+allow(pageStyle),
		"{{style}}", pageStyle, "{{script}}", pageScript, "{{data}}", string(data),
	).WriteString(w, pageHTML)
	return err
}
