package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"prevent/domains"
	"prevent/engine"
	"prevent/engine/detector"
	"prevent/engine/guard/agent"
	"prevent/engine/guard/reach"
	"prevent/engine/plumbing/textfile"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/policy"
)

// judgeEdits puts the files, as they would be, through the gate's pre-edit
// detectors. It returns nil if no file of the work tree would change.
func judgeEdits(ctx context.Context, tree Tree, call agent.Call) (*judgement, error) {
	contents, err := editedFiles(tree, call)
	if err != nil || len(contents) == 0 {
		return nil, err
	}
	repo, err := snapshot.Open(filepath.FromSlash(tree.Root))
	if err != nil {
		return nil, err
	}
	defer repo.Close()
	// A file that git ignores is never committed, and one such as .env is the right place for a secret.
	for _, name := range repo.Ignored(slices.Collect(maps.Keys(contents))...) {
		delete(contents, name)
	}
	if len(contents) == 0 {
		return nil, nil
	}
	return judgeChange(ctx, repo, repo.Edit(contents), engine.Options{Trigger: detector.PreEdit})
}

// judgement is the gate's report on a change, with the waivers that the change brings into use.
type judgement struct {
	*report.Report

	waivers []waiverFact
}

type waiverFact struct {
	Segment  string `json:"segment"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Detector string `json:"detector"`
	// Action is what the finding would get without it. It is "unknown" where the finding may come from a file that is not in view.
	Action policy.Action `json:"action"`
}

func judgeChange(ctx context.Context, repo *snapshot.Repo, snap *snapshot.Snapshot, options engine.Options) (*judgement, error) {
	gate, err := engine.Open(domains.Shipped(), repo, "")
	if err != nil {
		return nil, err
	}
	options.StateDir, options.Complete = repo.StateDir(), snap.Mode != snapshot.ModeEdit
	evidence, err := gate.Gather(ctx, snap, options)
	if err != nil {
		return nil, err
	}
	judged, err := gate.Decide(ctx, evidence)
	if err != nil {
		return nil, err
	}
	// A plain warning that the file already had would come back with every edit.
	old := map[string]bool{}
	for _, f := range evidence.Input.Findings {
		old[f.ID] = !f.Introduced
	}
	judged.Findings = slices.DeleteFunc(judged.Findings, func(f report.Finding) bool {
		return old[f.ID] && (f.Rung == "warn" || snap.Mode != snapshot.ModeEdit) && f.Action == policy.Warn
	})
	if len(judged.Waivers) == 0 && !slices.ContainsFunc(evidence.Input.Findings, isNewlyWaived) {
		return &judgement{Report: judged}, nil
	}
	if options.Trigger == detector.PreEdit { // a waiver counts for the commit's detectors too
		options.Trigger = detector.PreCommit
		if evidence, err = gate.Gather(ctx, withImporters(snap), options); err != nil {
			return nil, err
		}
	}
	waivers, err := withoutWaivers(ctx, gate, evidence, judged.Waivers)
	return &judgement{judged, waivers}, err
}

// withImporters adds the files that may import a changed one, since their data may be what makes its finding block.
func withImporters(snap *snapshot.Snapshot) *snapshot.Snapshot {
	const maxImporters = 200
	var specifiers []string
	for _, change := range snap.Changes {
		module := "/" + path.Base(strings.TrimSuffix(strings.TrimSuffix(change.Path, path.Ext(change.Path)), "/index"))
		specifiers = append(specifiers, module+`"`, module+"'", module+".js", module+".ts")
	}
	importers, _ := snap.Tree.Containing(specifiers, source.Extensions) // without them, the waiver's action is unknown
	wider := *snap
	wider.Changes = slices.Clone(snap.Changes)
	for _, name := range importers[:min(len(importers), maxImporters)] {
		wider.Changes = append(wider.Changes, snapshot.Change{Path: name, Status: snapshot.Modified})
	}
	slices.SortStableFunc(wider.Changes, func(a, b snapshot.Change) int { return strings.Compare(a.Path, b.Path) })
	wider.Changes = slices.CompactFunc(wider.Changes, func(a, b snapshot.Change) bool { return a.Path == b.Path })
	return &wider
}

func isNewlyWaived(f policy.Finding) bool { return f.Waiver != nil && f.Waiver.Introduced }

// withoutWaivers says what a commit would get if the new waivers were not there. It uses the evidence up.
func withoutWaivers(ctx context.Context, gate *engine.Gate, evidence *engine.Evidence, added []report.Waiver) (facts []waiverFact, err error) {
	lines := map[string]int{}
	for i, f := range evidence.Input.Findings {
		if isNewlyWaived(f) {
			lines[f.ID], evidence.Input.Findings[i].Waiver = f.Waiver.Line, nil
		}
	}
	evidence.Input.Mode = snapshot.ModeStaged
	bare, err := gate.Decide(ctx, evidence)
	if err != nil {
		return nil, err
	}
	for _, f := range bare.Findings {
		if line, waived := lines[f.ID]; waived {
			facts = append(facts, waiverFact{f.File, f.File, line, f.Detector, f.Action})
		}
	}
	for _, w := range added {
		d := gate.Catalog.Get(w.Detector)
		seen := slices.ContainsFunc(facts, func(f waiverFact) bool { return f.File == w.File && f.Line == w.Line })
		if !seen && d != nil && d.FindsAcrossFiles() && d.Precise() {
			facts = append(facts, waiverFact{w.File, w.File, w.Line, w.Detector, "unknown"})
		}
	}
	return facts, nil
}

// editedFiles applies the edits in memory. The keys are paths from the root, and
// nil is a deleted file.
func editedFiles(tree Tree, call agent.Call) (map[string][]byte, error) {
	contents := map[string][]byte{}
	inTree := func(name string) (string, bool) {
		rel, ok := reach.Rel(tree.Root, reach.At(filepath.ToSlash(call.Dir), name).Path)
		return rel, ok && !reach.Within(".git", rel)
	}
	for _, e := range call.Edits {
		name, inside := inTree(e.Path)
		if !inside || e.Apply == nil && !e.Delete {
			continue
		}
		old, edited := contents[name]
		if contents[name] = nil; e.Delete {
			continue
		}
		var err error
		if !edited && e.Reads {
			if old, err = fs.ReadFile(snapshot.Folder(filepath.FromSlash(tree.Root)), name); errors.Is(err, fs.ErrNotExist) {
				err = nil
			}
		}
		var text string
		if err == nil {
			text, err = e.Apply(textfile.Decode(old))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if name, inside = inTree(cmp.Or(e.MoveTo, e.Path)); inside {
			contents[name] = append([]byte{}, text...)
		}
	}
	return contents, nil
}
