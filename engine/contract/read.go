package contract

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// Read decodes and checks a detector's output. Keys that it does not know are
// ignored, so that a detector may say more than this release understands.
func Read(data []byte) (Result, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return Result{}, errors.New("printed nothing")
	}
	var result Result
	if err := json.Unmarshal(data, &result); err != nil {
		return Result{}, fmt.Errorf("not the contract's JSON: %w", err)
	}
	switch result.Status {
	case StatusOK, StatusDegraded, StatusError:
	default:
		return Result{}, fmt.Errorf("status is %q, not ok, degraded or error", result.Status)
	}
	for i, finding := range result.Findings {
		if err := finding.check(); err != nil {
			return Result{}, fmt.Errorf("finding %d: %w", i+1, err)
		}
	}
	result.Settle()
	return result, nil
}

func (f Finding) check() error {
	switch {
	case !f.Level.Valid():
		return fmt.Errorf("level is %q, not error, warning or note", f.Level)
	case f.Message == "":
		return errors.New("no message")
	case f.Line < 0 || f.Column < 0 || f.EndLine < 0 || f.EndColumn < 0:
		return errors.New("a line or column is negative")
	}
	return nil
}

// Settle makes the status agree with the coverage, whatever the detector
// claimed, and gives every list a value so that it is written as [] and not null.
func (r *Result) Settle() {
	if r.Status == "" {
		r.Status = StatusOK
	}
	if r.Status == StatusOK && len(r.Coverage.Unresolved) > 0 {
		r.Status = StatusDegraded
	}
	r.Findings = List(r.Findings)
	r.Coverage.Scanned = List(r.Coverage.Scanned)
	r.Coverage.Unresolved = List(r.Coverage.Unresolved)
	for i := range r.Findings {
		r.Findings[i].CWE = List(r.Findings[i].CWE)
		r.Findings[i].Doubts = List(r.Findings[i].Doubts)
	}
}

// List returns items, or an empty list in place of nil, which JSON would write as null.
func List[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// UnmarshalJSON also takes a bare string, as the reason.
func (u *Unresolved) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, &u.Reason)
	}
	type fields Unresolved
	return json.Unmarshal(data, (*fields)(u))
}
