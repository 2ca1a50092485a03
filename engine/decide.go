package engine

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"prevent/engine/contract"
	"prevent/engine/plumbing/textfile"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/policy"
)

// Decide hands the evidence to the ladder, and returns the report of its answer.
func (g *Gate) Decide(ctx context.Context, e *Evidence) (*report.Report, error) {
	decision, err := g.Policy.Decide(ctx, &e.Input, e.Ratchet)
	if err != nil {
		return nil, err
	}
	notices, _ := g.Policy.Check() // Decide has returned its error
	r := &report.Report{
		Version: 1, Verdict: decision.Verdict, Findings: []report.Finding{}, Waivers: contract.List(e.added),
		Notices: slices.Concat(g.Catalog.Notices, notices),
		Mode:    e.Input.Mode, Changed: len(e.Input.Changes), Parsed: e.outcome.Parsed, Detectors: map[string]report.Detector{},
	}
	for _, f := range e.Input.Findings {
		r.Findings = append(r.Findings, report.Finding{
			ID: f.ID, Detector: f.Detector, Finding: f.Finding, Ruling: decision.Findings[f.ID], Waiver: f.Waiver, Excerpt: e.masks.excerpt(f.Finding),
		})
	}
	order := []policy.Action{policy.Block, policy.Warn, policy.Allow}
	slices.SortStableFunc(r.Findings, func(a, b report.Finding) int { return slices.Index(order, a.Action) - slices.Index(order, b.Action) })

	r.Coverage.Gaps = []report.Gap{}
	for _, gap := range e.Input.Gaps {
		r.Coverage.Gaps = append(r.Coverage.Gaps, report.Gap{Gap: gap, Action: cmp.Or(decision.Gaps[gap.ID], policy.Warn)})
	}
	var last []string
	scanned := map[string]bool{}
	for _, id := range slices.Sorted(maps.Keys(e.Input.Detectors)) {
		result := e.Input.Detectors[id]
		// Most detectors read the same files.
		if !slices.Equal(result.Coverage.Scanned, last) {
			last = result.Coverage.Scanned
			for _, file := range last {
				scanned[file] = true
			}
		}
		r.Notices = append(r.Notices, result.Notices...)
		if d := g.Catalog.Get(id); d != nil && len(result.Findings) > 0 {
			r.Detectors[id] = report.Detector{Doc: d.Doc(), Precise: d.Precise(), Domain: d.Domain}
		}
	}
	r.Coverage.Scanned = contract.List(slices.Sorted(maps.Keys(scanned)))
	r.Coverage.Skipped = contract.List(e.outcome.Skipped)
	r.Coverage.NonProduction = contract.List(e.outcome.NonProduction)
	r.Notices = contract.List(r.Notices)
	return r, nil
}

// Drift says how the policy in force differs from the one in a snapshot of git, or returns "".
func (g *Gate) Drift(snap *snapshot.Snapshot) string {
	if snap.Mode != snapshot.ModeStaged && snap.Mode != snapshot.ModeRange {
		return ""
	}
	judged := policy.InTree(snap.Tree, "")
	names := slices.Compact(slices.Sorted(slices.Values(append(policyFiles(g.own), policyFiles(judged)...))))
	names = slices.DeleteFunc(names, func(name string) bool {
		inForce, _ := g.own.Read(name)
		if inForce != nil && snap.Tree.Holds(path.Join(policy.Dir, name), inForce) {
			return true
		}
		other, _ := judged.Read(name)
		return (inForce == nil) == (other == nil) && (bytes.Equal(inForce, other) || textfile.Decode(inForce) == textfile.Decode(other))
	})
	if len(names) == 0 {
		return ""
	}
	which := map[snapshot.Mode]string{snapshot.ModeStaged: "staged", snapshot.ModeRange: "judged"}[snap.Mode]
	more := ""
	if len(names) > 1 {
		more = fmt.Sprintf(" and %d more", len(names)-1)
	}
	return fmt.Sprintf("the policy in force differs from the %s one, in %s%s", which, path.Join(g.own.Label, names[0]), more)
}

// policyFiles lists the files of a folder that can change a verdict.
func policyFiles(folder policy.Folder) []string {
	var names []string
	_ = fs.WalkDir(folder.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // most repositories have no such folder
		case entry.IsDir() && (name == "corpus" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasPrefix(entry.Name(), "."):
			names = append(names, name)
		}
		return nil
	})
	return names
}
