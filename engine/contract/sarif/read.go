package sarif

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"prevent/engine/contract"
	"prevent/engine/plumbing/textfile"
)

// Read turns the log of a tool that ran in the folder dir into the contract.
//
// Paths are plain file names, absolute or relative to dir. SARIF does not say
// which files a tool read, so Coverage.Scanned is left to the caller, as are
// the detector's name and each finding's class and symbol.
func Read(data []byte, dir string) (contract.Result, error) {
	text := strings.TrimSpace(textfile.Decode(data))
	if text == "" {
		return contract.Result{}, errors.New("printed nothing")
	}
	var log Log
	if err := json.Unmarshal([]byte(text), &log); err != nil {
		first, _, _ := strings.Cut(text, "\n")
		if text[0] != '{' {
			return contract.Result{}, fmt.Errorf("printed %.100q, not SARIF", first)
		}
		return contract.Result{}, fmt.Errorf("not SARIF: %w", err)
	}
	if log.Version != Version || len(log.Runs) == 0 {
		return contract.Result{}, fmt.Errorf("not a SARIF %s log with a run", Version)
	}
	var result contract.Result
	for _, run := range log.Runs {
		if err := newReader(run, dir).addTo(&result); err != nil {
			return contract.Result{}, err
		}
	}
	result.Settle()
	return result, nil
}

type reader struct {
	Run
	dir   string
	rules map[string]Rule
}

func newReader(run Run, dir string) reader {
	rules := map[string]Rule{}
	for _, component := range append(run.Tool.Extensions, run.Tool.Driver) {
		for _, rule := range component.Rules {
			rules[rule.ID] = rule
		}
	}
	return reader{run, dir, rules}
}

func (r reader) addTo(result *contract.Result) error {
	result.Coverage.Unresolved = append(result.Coverage.Unresolved, r.problems()...)
	for i, found := range r.Results {
		if !found.stands() {
			continue
		}
		finding := r.finding(found)
		if !finding.Level.Valid() {
			return fmt.Errorf("result %d: level is %q, not error, warning, note or none", i+1, finding.Level)
		}
		result.Findings = append(result.Findings, finding)
	}
	return nil
}

// problems are the tool's own word that it did not check everything.
func (r reader) problems() []contract.Unresolved {
	var problems []contract.Unresolved
	failed := r.Results == nil
	for _, invocation := range r.Invocations {
		failed = failed || invocation.Successful != nil && !*invocation.Successful
		for _, n := range slices.Concat(invocation.Notifications, invocation.Configuration) {
			file, _ := r.place(first(n.Locations))
			// A warning about a file is how tools say that they skipped or half parsed it.
			if level := cmp.Or(n.Level, "warning"); level == "error" || level == "warning" && file != "" {
				problems = append(problems, contract.Unresolved{File: file, Reason: cmp.Or(n.Message.Text, "the tool reports a problem")})
			}
		}
	}
	if failed && problems == nil {
		problems = append(problems, contract.Unresolved{Reason: "the tool reports that its run failed"})
	}
	return problems
}

// stands is false for a check that passed, a finding that has gone, and one
// that the tool's own ignore comment or baseline suppresses.
func (r Result) stands() bool {
	pending := func(s Suppression) bool { return s.Status != "" && s.Status != "accepted" }
	suppressed := len(r.Suppressions) > 0 && !slices.ContainsFunc(r.Suppressions, pending)
	return !suppressed && r.Kind != "pass" && r.Kind != "notApplicable" && r.BaselineState != "absent"
}

func (r reader) finding(found Result) contract.Finding {
	id := cmp.Or(found.RuleID, found.Rule.ID, at(r.Tool.Driver.Rules, found.RuleIndex).ID)
	rule := r.rules[id]
	file, region := r.place(first(found.Locations))
	finding := contract.Finding{
		RuleID:    id,
		Level:     level(found, rule),
		CWE:       weaknesses(rule.Properties.Tags),
		Message:   cmp.Or(found.Message.text(rule), rule.ShortDescription.Text, id, "no message"),
		File:      file,
		Line:      max(region.StartLine, 0),
		Column:    max(region.StartColumn, 0),
		EndLine:   max(region.EndLine, 0),
		EndColumn: max(region.EndColumn, 0),
	}
	if rule.HelpURI != "" {
		finding.Resolution = "See " + rule.HelpURI
	}
	for _, step := range first(first(found.CodeFlows).Threads).Steps {
		if file, region := r.place(step.Location); file != "" {
			finding.Trace = append(finding.Trace, contract.Step{File: file, Line: region.StartLine, Column: region.StartColumn, Note: step.Location.Message.Text})
		}
	}
	return finding
}

func level(found Result, rule Rule) contract.Level {
	level := cmp.Or(found.Level, rule.Default.Level, "warning")
	if level == "none" || found.Kind != "" && found.Kind != "fail" {
		return contract.LevelNote
	}
	return contract.Level(level)
}

func (m Message) text(rule Rule) string {
	text := cmp.Or(m.Text, rule.Messages[m.ID].Text)
	if len(m.Arguments) == 0 {
		return text
	}
	pairs := []string{"{{", "{", "}}", "}"}
	for i, argument := range m.Arguments {
		pairs = append(pairs, fmt.Sprintf("{%d}", i), argument)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// weaknesses reads tags such as "external/cwe/cwe-079" and "CWE-79: Cross-site scripting".
func weaknesses(tags []string) []int {
	var numbers []int
	for _, tag := range tags {
		_, rest, _ := strings.Cut(strings.ToLower(tag), "cwe-")
		digits, _, _ := strings.Cut(rest, ":")
		if n, err := strconv.Atoi(digits); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

func (r reader) place(location Location) (file string, region Region) {
	artifact := location.Physical.Artifact
	if artifact.URI == "" {
		artifact = at(r.Artifacts, artifact.Index).Location
	}
	if artifact.URI == "" {
		return "", Region{}
	}
	file = r.fileName(artifact.URI)
	// A base may have a base of its own; a base that the log leaves undefined is dir.
	for range r.BaseURIs {
		if path.IsAbs(file) || filepath.IsAbs(file) {
			break
		}
		artifact = r.BaseURIs[artifact.Base]
		file = path.Join(r.fileName(artifact.URI), file)
	}
	return path.Clean(file), location.Physical.Region
}

// fileName decodes a URI. Some tools write a plain path in its place, so a
// name that exists as it is written is not decoded.
func (r reader) fileName(uri string) string {
	name, isURL := strings.CutPrefix(uri, "file:")
	if isURL {
		name = strings.TrimPrefix(strings.TrimPrefix(name, "//localhost"), "//")
	}
	if decoded, err := url.PathUnescape(name); err == nil && decoded != name && (isURL || !r.exists(name)) {
		name = decoded
	}
	if drive := strings.TrimPrefix(name, "/"); strings.HasSuffix(filepath.VolumeName(drive), ":") { // file:///C:/…
		name = drive
	}
	return filepath.ToSlash(name)
}

func (r reader) exists(name string) bool {
	if !filepath.IsAbs(name) {
		name = filepath.Join(r.dir, name)
	}
	_, err := os.Lstat(name)
	return err == nil
}

func first[T any](items []T) T { return at(items, new(0)) }

// at returns the item at an index, or the zero value where there is none.
func at[T any](items []T, index *int) (item T) {
	if index != nil && *index >= 0 && *index < len(items) {
		item = items[*index]
	}
	return item
}
