// Package report holds a judgement as data, and renders it for people and for programs.
package report

import (
	"encoding/json"
	"io"
	"maps"
	"slices"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/snapshot"
	"prevent/policy"
)

// Report is the outcome of one check. Its JSON is that of `--format json`.
type Report struct {
	Version int            `json:"version"`
	Verdict policy.Verdict `json:"verdict"`
	// Findings that are as bad as each other are rendered in this order.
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
	View      View                `json:"-"`
	// Standing are all the waivers of the checked files.
	Standing []StandingWaiver `json:"-"`
	// Routes are those that the change touches, where the options or the policy asked for them.
	Routes []contract.ChangedRoute `json:"-"`
}

// Finding is a detector's finding with the ladder's ruling. None of its text holds a secret.
type Finding struct {
	ID       string `json:"id"`
	Detector string `json:"detector"`
	contract.Finding
	policy.Ruling

	// Title is the detector's: it says in a few words what kind of problem this is.
	Title string `json:"title"`
	// Introduced is false where the base has the finding too.
	Introduced bool `json:"introduced"`
	// Owners are those that CODEOWNERS names for the file.
	Owners []string       `json:"owners"`
	Waiver *policy.Waiver `json:"waiver,omitempty"`
	// History is set for a finding in a past commit. File and Line are then that commit's.
	History *History `json:"history,omitempty"`
	// Excerpt is the finding's first lines, with a star for each character of a secret.
	Excerpt []Line `json:"-"`
	// Context has the lines around the finding and around each step of its trace, masked likewise.
	Context map[Spot][]Line `json:"-"`
}

// History says where a secret entered a repository.
type History struct {
	Commit string `json:"commit"`
	Date   string `json:"date"`
	// StillThere is set where some file of the newest commit has the secret too.
	StillThere bool `json:"stillThere"`
}

// Spot is a line of a file.
type Spot struct {
	File string
	Line int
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

// StandingWaiver is a waiver with what it does today.
type StandingWaiver struct {
	Waiver

	State WaiverState `json:"state"`
}

// WaiverState says whether a waiver lets a finding through, or why not.
type WaiverState string

// The states of a waiver.
const (
	WaiverActive    WaiverState = "active"
	WaiverIdle      WaiverState = "idle"
	WaiverExpired   WaiverState = "expired"
	WaiverMalformed WaiverState = "malformed"
	// WaiverUnchecked is for a finding that this check could not have seen.
	WaiverUnchecked WaiverState = "unchecked"
)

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

// Sort puts the findings in the order of their actions, from the gravest.
func (r *Report) Sort() {
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return slices.Index(policy.Actions, a.Action) - slices.Index(policy.Actions, b.Action)
	})
}

// Join takes in the findings, gaps and verdict of another judgement under the same policy.
func (r *Report) Join(other *Report) {
	r.Verdict = r.Verdict.Graver(other.Verdict)
	r.Findings = append(r.Findings, other.Findings...)
	r.Coverage.Gaps = append(r.Coverage.Gaps, other.Coverage.Gaps...)
	maps.Copy(r.Detectors, other.Detectors)
	r.Sort()
}

// Finding returns the finding with an id, which the report must have.
func (r *Report) Finding(id string) Finding {
	return r.Findings[slices.IndexFunc(r.Findings, func(f Finding) bool { return f.ID == id })]
}

// JSON writes any document as the program's JSON output is written.
func JSON(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}
