package review

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// A claim is one finding as a model words it. Nothing in it is trusted.
type claim struct {
	File       string      `json:"file"`
	Line       json.Number `json:"line"`
	Class      string      `json:"class"`
	Severity   string      `json:"severity"`
	Message    string      `json:"message"`
	Resolution string      `json:"resolution"`
}

var errMalformed = errors.New("the answer is not the JSON that was asked for")

// parseAnswer reads an answer that is one JSON object, bare or in one fenced
// block. It does not hunt for JSON inside prose: an echo of the prompt, or a
// refusal that quotes the format, must not be taken for "no findings".
func parseAnswer(text string) ([]claim, error) {
	var answer struct {
		Findings []claim `json:"findings"`
	}
	if err := json.Unmarshal([]byte(unwrap(text)), &answer); err != nil || answer.Findings == nil {
		return nil, errMalformed
	}
	if slices.ContainsFunc(answer.Findings, func(c claim) bool { return strings.TrimSpace(c.Message) == "" }) {
		return nil, errMalformed
	}
	return answer.Findings, nil
}

// unwrap removes the reasoning that local models print first, and a code fence.
func unwrap(text string) string {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "<think>") {
		_, text, _ = strings.Cut(text, "</think>")
	}
	// JSON cannot hold a raw line break in a string, so these are real fences.
	parts := strings.Split("\n"+text, "\n```")
	if len(parts) != 3 {
		return text
	}
	_, block, _ := strings.Cut(parts[1], "\n")
	return block
}

// A severity orders findings; a greater one is worse.
type severity int

const (
	low severity = iota
	medium
	high
	critical
)

var severityNames = [...]string{"low", "medium", "high", "critical"}

func (s severity) String() string { return severityNames[s] }

// parseSeverity takes a word outside the scale as medium, since a finding is
// worth more than its label.
func parseSeverity(word string) severity {
	if i := slices.Index(severityNames[:], strings.ToLower(strings.TrimSpace(word))); i >= 0 {
		return severity(i)
	}
	return medium
}
