package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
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
	"prevent/policy"
)

// judgeEdits puts the files, as they would be, through the gate's pre-edit
// detectors. It returns nil if no file of the work tree would change.
func judgeEdits(ctx context.Context, tree Tree, call agent.Call, build string) (*report.Report, error) {
	contents, err := editedFiles(tree, call)
	if err != nil || len(contents) == 0 {
		return nil, err
	}
	repo, err := snapshot.Open(filepath.FromSlash(tree.Root))
	if err != nil {
		return nil, err
	}
	defer repo.Close()
	if dropIgnored(repo, contents); len(contents) == 0 {
		return nil, nil
	}
	gate, err := engine.Open(domains.Shipped(), repo, "")
	if err != nil {
		return nil, err
	}
	evidence, err := gate.Gather(ctx, repo.Edit(contents), engine.Options{Trigger: detector.PreEdit, StateDir: repo.StateDir(), Build: build})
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
		return old[f.ID] && f.Rung == "warn" && f.Action == policy.Warn
	})
	return judged, nil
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

// dropIgnored leaves out the files that git ignores. They are never committed,
// and one such as .env is the right place for a secret.
func dropIgnored(repo *snapshot.Repo, contents map[string][]byte) {
	if repo.GitDir == "" {
		return
	}
	names := strings.Join(slices.Collect(maps.Keys(contents)), "\x00")
	ignored, _ := repo.Git(strings.NewReader(names), "check-ignore", "-z", "--stdin") // it fails when none is ignored
	for name := range strings.SplitSeq(string(ignored), "\x00") {
		delete(contents, name)
	}
}
