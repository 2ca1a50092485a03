package policy

import (
	"slices"

	"prevent/engine/contract"
	"prevent/engine/snapshot"
	"prevent/ratchet"
)

// Input is the document that OPA judges. input.schema.json describes it.
type Input struct {
	Version int `json:"version"`
	// Detectors are by id.
	Detectors map[string]Detector `json:"detectors"`
	Findings  []Finding           `json:"findings"`
	Gaps      []Gap               `json:"gaps"`
	Changes   []snapshot.Change   `json:"changes"`
	Trigger   string              `json:"trigger"`
	Mode      snapshot.Mode       `json:"mode"`
	Today     string              `json:"today"`
	// Branch and Author, an e-mail address, are empty where they are not known.
	Branch string `json:"branch"`
	Author string `json:"author"`
	// Routes are those that the change touches.
	Routes []contract.ChangedRoute `json:"routes"`
}

// Detector is a detector's contract, with what the gate knows of it.
type Detector struct {
	contract.Result

	Manifest Manifest `json:"manifest"`
	Admitted bool     `json:"admitted"`
	// NotAdmitted says why not.
	NotAdmitted string `json:"notAdmitted,omitempty"`
}

// Manifest is what a policy may ask of a detector's manifest, overrides applied.
type Manifest struct {
	ID           string         `json:"id"`
	Domain       string         `json:"domain"`
	Class        string         `json:"class"`
	CWE          []int          `json:"cwe"`
	Band         int            `json:"band"`
	Level        contract.Level `json:"level"`
	Precision    string         `json:"precision"`
	Triggers     []string       `json:"triggers"`
	Scope        string         `json:"scope"`
	ScopeGlobs   []string       `json:"scope_globs"`
	TriggerGlobs []string       `json:"trigger_globs"`
	NeedsContext string         `json:"needs_context"`
	Kind         string         `json:"kind"`
	Shipped      bool           `json:"shipped"`
}

// Finding is a detector's finding, with what the gate knows of it.
type Finding struct {
	ID       string `json:"id"`
	Detector string `json:"detector"`
	contract.Finding

	// Introduced is false where the base has the finding too.
	Introduced bool    `json:"introduced"`
	Waiver     *Waiver `json:"waiver,omitempty"`
	// Owners are those that CODEOWNERS names for the file.
	Owners []string `json:"owners"`
}

// Waiver is the waiver that covers a finding.
type Waiver struct {
	contract.Waiver

	// Line is the comment's; it is 0 for a waiver that is no comment. File is set where that is not the finding's.
	Line int    `json:"line"`
	File string `json:"file,omitempty"`
	// Introduced is true where the base did not waive this finding.
	Introduced bool `json:"introduced"`
}

// Gap is something that a detector could not check.
type Gap struct {
	ID       string `json:"id"`
	Detector string `json:"detector"`
	File     string `json:"file"`
	Reason   string `json:"reason"`
}

// Confirmed is a ratchet entry as Rego sees it.
type Confirmed struct {
	ratchet.Entry

	// Exact is set where a file has exactly the entry's path, so that it holds for no other.
	Exact bool `json:"exact"`
}

// Verdict is the gate's answer.
type Verdict string

// The verdicts, from the gravest.
const (
	VerdictBlock      Verdict = "block"
	VerdictIncomplete Verdict = "incomplete"
	VerdictWarn       Verdict = "warn"
	VerdictPass       Verdict = "pass"
)

// Graver returns the graver of two verdicts.
func (v Verdict) Graver(other Verdict) Verdict {
	gravest := []Verdict{VerdictBlock, VerdictIncomplete, VerdictWarn, VerdictPass}
	return gravest[min(slices.Index(gravest, v), slices.Index(gravest, other))]
}

// Decision is data.prevent.decision.
type Decision struct {
	Verdict Verdict `json:"verdict"`
	// Findings and Gaps are by id.
	Findings map[string]Ruling `json:"findings"`
	Gaps     map[string]Action `json:"gaps"`
}

// Ruling is what the ladder made of one finding.
type Ruling struct {
	Rung   string `json:"rung"`
	Action Action `json:"action"`
	Reason string `json:"reason"`
}
