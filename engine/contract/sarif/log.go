// Package sarif holds the part of SARIF 2.1.0 that the project reads and
// writes, and turns another tool's log into the contract.
package sarif

import "bytes"

// Version is the one version of SARIF in use.
const Version = "2.1.0"

// Log is a whole SARIF file. The types below keep the standard's names and meanings.
type Log struct {
	Schema  string `json:"$schema,omitempty"`
	Version string `json:"version"`
	Runs    []Run  `json:"runs"`
}

// Run is one run of one tool. Results is nil where the tool failed to produce any.
type Run struct {
	Tool        Tool                        `json:"tool"`
	Invocations []Invocation                `json:"invocations,omitempty"`
	BaseURIs    map[string]ArtifactLocation `json:"originalUriBaseIds,omitempty"`
	Artifacts   []Artifact                  `json:"artifacts,omitempty"`
	ColumnKind  string                      `json:"columnKind,omitempty"`
	Results     []Result                    `json:"results"`
}

// Tool is the program and its rule packs.
type Tool struct {
	Driver     Component   `json:"driver"`
	Extensions []Component `json:"extensions,omitempty"`
}

// Component is a part of a tool that has rules.
type Component struct {
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	Rules   []Rule `json:"rules"`
}

// Rule describes a kind of result.
type Rule struct {
	ID               string             `json:"id"`
	ShortDescription Message            `json:"shortDescription,omitzero"`
	FullDescription  Message            `json:"fullDescription,omitzero"`
	Help             Message            `json:"help,omitzero"`
	HelpURI          string             `json:"helpUri,omitempty"`
	Messages         map[string]Message `json:"messageStrings,omitempty"`
	Default          Configuration      `json:"defaultConfiguration,omitzero"`
	Properties       RuleProperties     `json:"properties,omitzero"`
}

// Configuration holds the level of a rule's results that state none.
type Configuration struct {
	Level string `json:"level,omitempty"`
}

// RuleProperties are the properties of a rule that GitHub code scanning reads.
// Only the tags are standard, so the others are written and never read.
type RuleProperties struct {
	Tags             []string `json:"tags,omitempty"`
	Precision        Loose    `json:"precision,omitempty"`
	SecuritySeverity Loose    `json:"security-severity,omitempty"`
}

// Loose is a string in a property bag, where another tool may put any JSON under the same key.
type Loose string

// UnmarshalJSON accepts any value and keeps its JSON text, without quotes.
func (l *Loose) UnmarshalJSON(data []byte) error {
	*l = Loose(bytes.Trim(data, `"`))
	return nil
}

// Message is text, or a reference to one of a rule's messages.
type Message struct {
	Text      string   `json:"text,omitempty"`
	Markdown  string   `json:"markdown,omitempty"`
	ID        string   `json:"id,omitempty"`
	Arguments []string `json:"arguments,omitempty"`
}

// Invocation says how a run went.
type Invocation struct {
	Successful    *bool          `json:"executionSuccessful"`
	Notifications []Notification `json:"toolExecutionNotifications,omitempty"`
	Configuration []Notification `json:"toolConfigurationNotifications,omitempty"`
}

// Notification is something that happened to the tool, not to the code.
type Notification struct {
	Level     string     `json:"level,omitempty"`
	Message   Message    `json:"message"`
	Locations []Location `json:"locations,omitempty"`
}

// Result is one finding.
type Result struct {
	RuleID        string            `json:"ruleId,omitempty"`
	RuleIndex     *int              `json:"ruleIndex,omitempty"`
	Rule          Reference         `json:"rule,omitzero"`
	Kind          string            `json:"kind,omitempty"`
	Level         string            `json:"level,omitempty"`
	Message       Message           `json:"message"`
	Locations     []Location        `json:"locations,omitempty"`
	Fingerprints  map[string]string `json:"partialFingerprints,omitempty"`
	CodeFlows     []CodeFlow        `json:"codeFlows,omitempty"`
	Fixes         []Fix             `json:"fixes,omitempty"`
	Suppressions  []Suppression     `json:"suppressions,omitempty"`
	BaselineState string            `json:"baselineState,omitempty"`
	Properties    map[string]Loose  `json:"properties,omitempty"`
}

// Fix is a proposed change that mends a result.
type Fix struct {
	Description Message          `json:"description"`
	Changes     []ArtifactChange `json:"artifactChanges"`
}

// ArtifactChange is the part of a fix that is in one file.
type ArtifactChange struct {
	Artifact     ArtifactLocation `json:"artifactLocation"`
	Replacements []Replacement    `json:"replacements"`
}

// Replacement puts text in place of a region.
type Replacement struct {
	Deleted  Region  `json:"deletedRegion"`
	Inserted Content `json:"insertedContent"`
}

// Content is the text of a part of a file.
type Content struct {
	Text string `json:"text"`
}

// Reference names a rule.
type Reference struct {
	ID string `json:"id,omitempty"`
}

// Suppression is a request to leave a result out. An empty status means accepted.
type Suppression struct {
	Status string `json:"status,omitempty"`
}

// CodeFlow is a way through the code to a result.
type CodeFlow struct {
	Threads []ThreadFlow `json:"threadFlows"`
}

// ThreadFlow is the steps of one thread, in order.
type ThreadFlow struct {
	Steps []FlowStep `json:"locations"`
}

// FlowStep is one place on a flow.
type FlowStep struct {
	Location Location `json:"location"`
}

// Location is a place, with what there is to say about it.
type Location struct {
	Physical PhysicalLocation `json:"physicalLocation"`
	Message  Message          `json:"message,omitzero"`
}

// PhysicalLocation is a region of a file.
type PhysicalLocation struct {
	Artifact ArtifactLocation `json:"artifactLocation"`
	Region   Region           `json:"region,omitzero"`
}

// Artifact is a file that results may name by its index.
type Artifact struct {
	Location ArtifactLocation `json:"location"`
}

// ArtifactLocation names a file.
type ArtifactLocation struct {
	URI   string `json:"uri,omitempty"`
	Base  string `json:"uriBaseId,omitempty"`
	Index *int   `json:"index,omitempty"`
}

// Region counts from 1, and its end column is one past the end.
type Region struct {
	StartLine   int `json:"startLine,omitempty"`
	StartColumn int `json:"startColumn,omitempty"`
	EndLine     int `json:"endLine,omitempty"`
	EndColumn   int `json:"endColumn,omitempty"`
}
