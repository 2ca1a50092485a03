package lsp

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"prevent/engine"
	"prevent/engine/contract"
	"prevent/engine/report"
	"prevent/policy"
)

const sourceName = "prevent"

// A mark is a diagnostic in a file.
type mark struct {
	diagnostic

	path string
	// finding is nil for a gap or a fault; doc is its detector's page.
	finding *report.Finding
	doc     string
}

func (m mark) repeats(other mark) bool {
	return m.Range == other.Range && m.Code == other.Code && (m.Message == other.Message || m.finding != nil && other.finding != nil && m.finding.ID == other.finding.ID)
}

// judge returns the marks that come of one document, in whatever files. A failure is a mark too, so that no file looks clean unread.
func (s *server) judge(ctx context.Context, path string) []mark {
	marks, err := s.tryJudge(ctx, path)
	if err != nil {
		marks = append(marks, mark{path: path, diagnostic: diagnostic{
			Severity: severityWarning, Source: sourceName, Message: "this file was not checked: " + err.Error(),
		}})
	}
	return marks
}

func (s *server) tryJudge(ctx context.Context, path string) (marks []mark, err error) {
	defer contain(&err)
	v, err := s.viewOf(path)
	if err != nil {
		return nil, err
	}
	defer v.repo.Close()
	if strings.HasPrefix(v.name, policy.Dir+"/") {
		return s.policyFaults(v), nil
	}
	if strings.HasPrefix(v.name, ".git/") {
		return nil, nil
	}
	gate, err := s.gateOf(v.repo)
	if err != nil {
		return v.faults(err), err
	}
	snap, err := v.repo.Pending(v.tree, []string{v.name})
	// A file that git ignores is never committed.
	if err != nil || !snap.Base.IsFile(v.name) && len(v.repo.Ignored(v.name)) > 0 {
		return nil, err
	}
	judged, err := gate.Judge(ctx, snap, v.options)
	if err != nil {
		return v.faults(err), err
	}
	for _, f := range judged.Findings {
		if f.Action != policy.Allow && f.File != "" {
			marks = append(marks, v.marksOf(&f, judged.Detectors[f.Detector].Doc)...)
		}
	}
	for _, gap := range judged.Coverage.Gaps {
		marks = append(marks, v.gap(gap))
	}
	return marks, nil
}

// marksOf puts a finding at its place, and also at the last line of the document that leads there.
func (v *view) marksOf(f *report.Finding, doc string) []mark {
	file := v.file(f.File)
	m := mark{path: v.path(f.File), finding: f, doc: doc, diagnostic: diagnostic{
		Range: lineFrom(file, f.Line, f.Column), Severity: severityWarning, Code: f.Detector, Source: sourceName, Message: report.Safe(f.Message),
	}}
	if f.EndLine > 0 && f.EndColumn > 0 {
		m.Range.End = positionOf(file, f.EndLine, f.EndColumn)
	}
	if f.Action == policy.Block {
		m.Severity = severityError
	} else if f.Level == contract.LevelNote {
		m.Severity = severityInformation
	}
	for _, step := range f.Trace {
		m.Related = append(m.Related, related{location{uriOf(v.path(step.File)), lineFrom(v.file(step.File), step.Line, step.Column)}, report.Safe(step.Note)})
	}
	for i, step := range slices.Backward(f.Trace) {
		if step.File == v.name && f.File != v.name {
			here := m
			here.path, here.Range = v.path(v.name), m.Related[i].Location.Range
			here.Message += ", at " + report.Place(f.File, f.Line, 0)
			return []mark{m, here}
		}
	}
	return []mark{m}
}

func (v *view) gap(gap report.Gap) mark {
	m, placed := v.fault(gap.Reason)
	if !placed {
		name := cmp.Or(gap.File, v.name)
		m = mark{path: v.path(name), diagnostic: diagnostic{
			Range: lineFrom(v.file(name), 1, 0), Severity: severityInformation, Code: gap.Detector, Source: sourceName,
			Message: "not checked in full: " + report.Safe(gap.Reason),
		}}
	}
	if gap.Action == policy.Block {
		m.Severity = severityError
	}
	return m
}

// policyFaults loads the policy as it stands in the editor. It runs nothing of it, as that may be half typed.
func (s *server) policyFaults(v *view) (marks []mark) {
	gate, err := engine.Load(s.Shipped, policy.InTree(v.tree, ""), v.repo.Root)
	if err != nil {
		return v.faults(err)
	}
	_, err = gate.Policy.Check()
	marks = v.faults(err)
	for _, d := range gate.Catalog.Detectors {
		marks = append(marks, v.faults(d.Broken)...)
	}
	return marks
}

// faults marks each line of an error that starts with a place in the policy.
func (v *view) faults(err error) (marks []mark) {
	if err == nil {
		return nil
	}
	for line := range strings.Lines(err.Error()) {
		if m, placed := v.fault(strings.TrimSpace(line)); placed {
			marks = append(marks, m)
		}
	}
	return marks
}

func (v *view) fault(text string) (m mark, placed bool) {
	place, message, _ := strings.Cut(text, ": ")
	parts := strings.Split(place+":1", ":")
	line, err := strconv.Atoi(parts[1])
	if err != nil || parts[0] == v.name && !strings.HasPrefix(v.name, policy.Dir) || !v.tree.IsFile(parts[0]) {
		return m, false
	}
	return mark{path: v.path(parts[0]), diagnostic: diagnostic{
		Range: lineFrom(v.file(parts[0]), line, 0), Severity: severityError, Source: sourceName, Message: report.Safe(message),
	}}, true
}
