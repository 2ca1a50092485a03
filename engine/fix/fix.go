// Package fix applies the fixes of findings, one at a time, and keeps each only if the gate agrees that it worked.
package fix

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"prevent/engine"
	"prevent/engine/detector"
	"prevent/engine/plumbing/atomicfile"
	"prevent/engine/plumbing/textfile"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/policy"
)

// Fixer holds a tree with the fixes that have been kept so far.
type Fixer struct {
	Gate    *engine.Gate
	Options engine.Options
	// Tree is the files before any fix, and Root is where they are on disk.
	Tree *snapshot.Tree
	Root string
	// Attempts are in the order of the files.
	Attempts []Attempt

	fixed map[string][]byte
}

// Attempt is one fix that was tried.
type Attempt struct {
	report.Finding

	// Dropped says why the fix was not kept, or is "".
	Dropped string
}

// All tries, in memory, the fix of each finding that blocks or warns.
// The findings may be of another version of the files, such as the staged one.
func (x *Fixer) All(ctx context.Context, findings []report.Finding) error {
	byFile := map[string][]report.Finding{}
	for _, f := range findings {
		if isFixable(f) {
			byFile[f.File] = append(byFile[f.File], f)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		if err := x.file(ctx, name, byFile[name]); err != nil {
			return err
		}
	}
	return nil
}

func isFixable(f report.Finding) bool { return f.Fix != nil && f.Action != policy.Allow }

func (x *Fixer) file(ctx context.Context, name string, wanted []report.Finding) error {
	view := inView(wanted...)
	now, err := x.judge(ctx, view, x.fixed)
	if err != nil {
		return err
	}
	// It is the others that are marked, because a fix may change the id of a finding around it.
	passed := map[string]bool{}
	for _, f := range now {
		passed[f.ID] = !slices.ContainsFunc(wanted, func(w report.Finding) bool { return w.ID == f.ID })
	}
	for {
		i := slices.IndexFunc(now, func(f report.Finding) bool { return f.File == name && isFixable(f) && !passed[f.ID] })
		if i < 0 {
			return nil
		}
		attempt := Attempt{Finding: now[i]}
		fixed, after, dropped, err := x.try(ctx, view, now, now[i])
		if err != nil {
			return err
		}
		if attempt.Dropped = dropped; dropped == "" {
			x.fixed, now = fixed, after
		} else {
			passed[attempt.ID] = true
		}
		x.Attempts = append(x.Attempts, attempt)
	}
}

// Works reports whether the fix of one of the tree's findings would be kept.
func (x *Fixer) Works(ctx context.Context, f report.Finding) (bool, error) {
	now, err := x.judge(ctx, inView(f), x.fixed)
	if err != nil {
		return false, err
	}
	_, _, dropped, err := x.try(ctx, inView(f), now, f)
	return dropped == "" && err == nil, err
}

// inView lists the files that must be judged to see the findings again.
func inView(findings ...report.Finding) (paths []string) {
	for _, f := range findings {
		paths = append(paths, f.File)
		for _, step := range f.Trace {
			paths = append(paths, step.File)
		}
		for _, start := range f.Starts {
			paths = append(paths, start.File)
		}
	}
	return paths
}

func (x *Fixer) try(ctx context.Context, view []string, before []report.Finding, f report.Finding) (fixed map[string][]byte, after []report.Finding, dropped string, err error) {
	data, err := x.Tree.With(x.fixed).ReadFile(f.File)
	if err != nil {
		return nil, nil, "", err
	}
	fixed = map[string][]byte{}
	maps.Copy(fixed, x.fixed)
	fixed[f.File] = textfile.Edit(data, f.Fix.Edits)
	if source.NewFile(f.File, fixed[f.File]).SyntaxError() != nil {
		return nil, nil, "the file would not parse", nil
	}
	if after, err = x.judge(ctx, view, fixed); err != nil {
		return nil, nil, "", err
	}
	gained := func(like func(report.Finding) bool) int {
		unlike := func(other report.Finding) bool { return !like(other) }
		return len(slices.DeleteFunc(slices.Clone(after), unlike)) - len(slices.DeleteFunc(slices.Clone(before), unlike))
	}
	if gained(func(other report.Finding) bool { return other.Detector == f.Detector && other.File == f.File }) >= 0 {
		return nil, nil, "the finding would stay", nil
	}
	for _, block := range after {
		if gained(func(other report.Finding) bool {
			return other.Action == policy.Block && other.Detector == block.Detector && other.File == block.File
		}) > 0 {
			return nil, nil, block.Detector + " would block the result", nil
		}
	}
	return fixed, after, "", nil
}

func (x *Fixer) judge(ctx context.Context, paths []string, fixed map[string][]byte) ([]report.Finding, error) {
	tree := x.Tree.With(fixed)
	snap := snapshot.Files(tree, slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return !tree.IsFile(name) }))
	snap.Root = x.Root
	judged, err := x.Gate.Judge(ctx, snap, x.Options)
	if err != nil {
		return nil, err
	}
	return judged.Findings, nil
}

// Write puts the kept fixes in the work tree.
func (x *Fixer) Write() error {
	for _, name := range slices.Sorted(maps.Keys(x.fixed)) {
		path := filepath.Join(x.Root, filepath.FromSlash(name))
		if err := atomicfile.Write(path, x.fixed[name], 0o644); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// Diff returns the kept fixes as a unified diff, with stars for any secret.
func (x *Fixer) Diff() string {
	var diff strings.Builder
	for _, name := range slices.Sorted(maps.Keys(x.fixed)) {
		old, _ := x.Tree.ReadFile(name) // it was read to be fixed
		masked := func(data []byte) string {
			file := source.NewFile(name, data)
			return detector.Starred(file.Text, x.Gate.Catalog.Secrets(file))
		}
		diff.WriteString(udiff.Unified("a/"+name, "b/"+name, masked(old), masked(x.fixed[name])))
	}
	return diff.String()
}
