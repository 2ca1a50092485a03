// Package contract defines the JSON result that every detector produces,
// whether it is a YAML rule, a builtin or an outside program.
//
// It imports nothing else of the project, so a detector knows nothing of how
// it is run or how its findings are judged.
package contract

// Result is what one detector found, and what it could not check.
type Result struct {
	Detector string    `json:"detector"`
	Status   Status    `json:"status"`
	Findings []Finding `json:"findings"`
	Coverage Coverage  `json:"coverage"`
	// Notices are facts for the reader that decide nothing, such as the date of the data used.
	Notices []string `json:"notices,omitempty"`
}

// Status says how far a Result can be relied on.
type Status string

// The statuses of a Result.
const (
	StatusOK       Status = "ok"
	StatusDegraded Status = "degraded"
	StatusError    Status = "error"
)

// Level is how serious the detector holds a finding to be. The policy, not the level, decides what blocks.
type Level string

// The levels of a Finding.
const (
	LevelError   Level = "error"
	LevelWarning Level = "warning"
	LevelNote    Level = "note"
)

// Valid reports whether l is one of the three levels.
func (l Level) Valid() bool { return l == LevelError || l == LevelWarning || l == LevelNote }

// Severity is how bad a finding is if it is real.
type Severity string

// Severities are the values of a Severity, from the least.
var Severities = []Severity{"low", "medium", "high", "critical"}

// Confidence is how well the evidence bears a finding out.
type Confidence string

// The confidences of a Finding.
const (
	// ConfidenceLow says only that nothing shows the value to be safe.
	ConfidenceLow Confidence = "low"
	// ConfidenceMedium has a doubt on the way.
	ConfidenceMedium Confidence = "medium"
	// ConfidenceHigh rests on evidence at every step.
	ConfidenceHigh Confidence = "high"
)

// Confidences are the values of a Confidence, from the least.
var Confidences = []Confidence{ConfidenceLow, ConfidenceMedium, ConfidenceHigh}

// Doubt is one thing that lowered a finding's confidence.
type Doubt struct {
	Reason string `json:"reason"`
	File   string `json:"file"`
	Line   int    `json:"line"`
}

// Start is a function in which a flow starts.
type Start struct{ File, Function string }

// Finding is one problem at one place.
type Finding struct {
	RuleID  string `json:"ruleId"`
	Level   Level  `json:"level"`
	Class   string `json:"class"`
	CWE     []int  `json:"cwe"`
	Message string `json:"message"`
	// File is relative to the repository root, with forward slashes.
	File string `json:"file"`
	// Line counts from 1; 0 means the file as a whole.
	Line int `json:"line"`
	// Column counts Unicode code points from 1. EndColumn is one past the end. All three may be 0.
	Column    int `json:"column,omitempty"`
	EndLine   int `json:"endLine,omitempty"`
	EndColumn int `json:"endColumn,omitempty"`
	// Symbol names the instance within its file, with no line number. The ratchet matches on it.
	Symbol     string `json:"symbol"`
	Resolution string `json:"resolution,omitempty"`
	// Trace is the way from a source to the finding's place, in order.
	Trace []Step `json:"trace,omitempty"`
	// Band is 1 or 2 for a model's finding, and otherwise 0 or 3.
	Band int `json:"band,omitempty"`
	// RollsFound is a model's: in how many runs it reported this.
	RollsFound int `json:"rollsFound,omitempty"`
	// AlreadyBroken is a lock's: the base broke it too, and not with the very code that was fixed.
	AlreadyBroken bool `json:"alreadyBroken,omitempty"`
	// Severity and Confidence come from the manifest where a detector leaves them empty.
	Severity   Severity   `json:"severity"`
	Confidence Confidence `json:"confidence"`
	Doubts     []Doubt    `json:"doubts"`
	// Fix is nil where no edit is known that mends the finding and keeps the code's meaning.
	Fix *Fix `json:"fix,omitempty"`

	// Function and Code identify the finding across edits: the enclosing function
	// and a hash of the normalised code. The runner derives them from File and
	// Line where a detector leaves Code empty.
	Function string `json:"-"`
	Code     string `json:"-"`
	// Operands tells apart findings whose code differs only in the variables that it uses.
	Operands string `json:"-"`
	// Starts are where the flows start that end here at this level; Trace is one of them.
	Starts []Start `json:"-"`
	// Sink is this finding as it would stand at its flow's sink, where it stands elsewhere.
	Sink *Finding `json:"-"`
	// Aliases are the other places by which a ratchet entry may know the finding.
	Aliases []Alias `json:"-"`
	// Ways are the findings that were merged into this one, itself first. It is empty where there was only one.
	Ways []Finding `json:"-"`
	// Indirect is set where only an unchanged file shows it. It is then reported only if it is new.
	Indirect bool `json:"-"`
	// Waiver is set by a builtin whose files cannot hold a comment.
	Waiver *Waiver `json:"-"`
}

// Waiver is a person's reason to let a finding through.
type Waiver struct {
	Reason string `json:"reason"`
	// Until is the last day on which it holds, as YYYY-MM-DD, or empty.
	Until string `json:"until,omitempty"`
}

// Step is one place on a finding's trace.
type Step struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column,omitempty"`
	Note   string `json:"note"`
}

// Coverage says which files a detector read, and what it had to leave unchecked.
type Coverage struct {
	Scanned    []string     `json:"scanned"`
	Unresolved []Unresolved `json:"unresolved"`
}

// Unresolved is something that should have been checked and was not.
type Unresolved struct {
	// File is empty where the whole detector failed.
	File   string `json:"file"`
	Reason string `json:"reason"`
	// Indirect is as in a Finding.
	Indirect bool `json:"-"`
}

// Alias names a finding by the sink that its flow ends in.
type Alias struct {
	File, Symbol string
}
