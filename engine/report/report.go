// Package report holds a judgement as data, and renders it for people and for programs.
package report

import (
	"encoding/json"
	"io"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/snapshot"
	"prevent/policy"
)

// Report is the outcome of one check. Its JSON is that of `--format json`.
type Report struct {
	Version int            `json:"version"`
	Verdict policy.Verdict `json:"verdict"`
	// Findings are rendered in this order.
	Findings []Finding `json:"findings"`
	Coverage Coverage  `json:"coverage"`
	// Waivers are those that the change adds.
	Waivers []Waiver `json:"waivers"`
	Notices []string `json:"notices"`

	Mode snapshot.Mode `json:"-"`
	// Changed counts the paths named or changed, and Parsed those of them that were read as code.
	Changed, Parsed int `json:"-"`
	// Detectors describes, by id, those that have findings and a manifest.
	Detectors map[string]Detector `json:"-"`
}

// Finding is a detector's finding with the ladder's ruling. None of its text holds a secret.
type Finding struct {
	ID       string `json:"id"`
	Detector string `json:"detector"`
	contract.Finding
	policy.Ruling

	Waiver *policy.Waiver `json:"waiver,omitempty"`
	// Excerpt is the finding's first lines, with a star for each character of a secret.
	Excerpt []Line `json:"-"`
}

// Line is one line of a file.
type Line struct {
	Number int
	Text   string
}

// Coverage says what was read, what should have been and was not, and what was left out on purpose.
type Coverage struct {
	Scanned []string           `json:"scanned"`
	Gaps    []Gap              `json:"gaps"`
	Skipped []detector.Skipped `json:"skipped"`
	// NonProduction are the scanned files of code that most detectors pass over.
	NonProduction []string `json:"nonProduction"`
}

// Gap is something that was not checked, with what the policy does about it.
type Gap struct {
	policy.Gap

	Action policy.Action `json:"action"`
}

// Waiver is a waiver comment at its place.
type Waiver struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Detector string `json:"detector"`
	contract.Waiver
}

// Detector is what a format may say of a detector.
type Detector struct {
	Doc, Domain string
	Precise     bool
}

// Count returns how many findings have an action.
func (r *Report) Count(action policy.Action) int {
	n := 0
	for _, f := range r.Findings {
		if f.Action == action {
			n++
		}
	}
	return n
}

// JSON writes any document as the program's JSON output is written.
func JSON(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}
