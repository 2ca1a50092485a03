package corpus

import (
	"context"
	"fmt"
	"slices"

	"prevent/corpus/pinned"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

// A Bench measures one gate on cells.
type Bench struct {
	Locator Locator
	Judge   Judge
	// Quick judges only the files that a cell names or its fix changed, in
	// place of the whole tree. That choice comes from the label, so its figures
	// are for steering and are never recorded.
	Quick bool

	judged map[string]Judgement // whole trees, by commit
}

// Run benches one cell. A cell that cannot be had is not run; an error means
// that the gate itself could not judge.
func (b *Bench) Run(ctx context.Context, cell pinned.Cell) (Result, error) {
	sides, err := b.Locator.Open(ctx, cell)
	if err != nil {
		return Result{Cell: cell, Outcome: NotRun, Reason: err.Error()}, ctx.Err()
	}
	defer sides.Close()
	vuln, err := b.judge(ctx, sides, sides.Vuln, sides.Change.Base)
	if err != nil {
		return Result{}, fmt.Errorf("%s: %w", cell.ID, err)
	}
	result := scoreVulnerable(cell, vuln)
	if result.Outcome == Missed {
		return result, nil
	}
	fixed, err := b.judge(ctx, sides, sides.Fix, sides.Change.Tree)
	if err != nil {
		return Result{}, fmt.Errorf("%s: %w", cell.ID, err)
	}
	result.scoreFix(vuln, fixed, sides.Change)
	return result, nil
}

func (b *Bench) judge(ctx context.Context, sides *Sides, commit string, tree *snapshot.Tree) (Judgement, error) {
	if b.Quick {
		paths := startingFiles(sides.cell)
		for _, change := range sides.Change.Changes {
			paths = append(paths, change.Path, sides.Change.BasePath(change.Path))
		}
		paths = slices.DeleteFunc(paths, func(path string) bool { return !tree.IsFile(path) })
		slices.Sort(paths)
		return b.Judge(ctx, snapshot.Files(tree, slices.Compact(paths)))
	}
	if known, ok := b.judged[commit]; ok {
		return known, nil
	}
	paths, err := tree.Paths()
	if err != nil {
		return Judgement{}, err
	}
	judgement, err := b.Judge(ctx, snapshot.Files(tree, paths))
	if err != nil {
		return Judgement{}, err
	}
	if b.judged == nil {
		b.judged = map[string]Judgement{}
	}
	b.judged[commit] = judgement
	return judgement, nil
}

// startingFiles returns the files that a cell names, sorted.
func startingFiles(cell pinned.Cell) []string {
	var files []string
	for _, place := range cell.Places() {
		files = append(files, place.File)
	}
	if cell.Entry != "" {
		files = append(files, cell.Entry)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Sides are the two commits of a cell, open for reading. Close them after use.
type Sides struct {
	Checkout
	// Change is the fix, with the vulnerable tree as its base.
	Change *snapshot.Snapshot

	cell pinned.Cell
	repo *snapshot.Repo
}

// Open finds a cell's commits and checks that its labels point at code in them.
func (l Locator) Open(ctx context.Context, cell pinned.Cell) (*Sides, error) {
	checkout, err := l.Find(ctx, cell)
	if err != nil {
		return nil, err
	}
	repo, err := snapshot.OpenOther(checkout.GitDir)
	if err != nil {
		return nil, err
	}
	change, err := repo.Between(checkout.Vuln, checkout.Fix)
	if err == nil {
		err = checkLabels(cell, change.Base)
	}
	if err != nil {
		repo.Close()
		return nil, err
	}
	return &Sides{Checkout: checkout, Change: change, cell: cell, repo: repo}, nil
}

// Close ends the git process that reads the commits.
func (s *Sides) Close() { s.repo.Close() }

func checkLabels(cell pinned.Cell, vuln *snapshot.Tree) error {
	for _, place := range cell.Places() {
		data, err := vuln.ReadFile(place.File)
		if err != nil {
			return fmt.Errorf("in the vulnerable commit: %w", err)
		}
		if file := source.NewFile(place.File, data); place.Line > file.Line(len(file.Text)) {
			return fmt.Errorf("%s:%d: the vulnerable commit has no such line", place.File, place.Line)
		}
	}
	return nil
}
