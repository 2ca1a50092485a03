// Package locks measures `prevent learn` on the corpus. It learns each cell's
// fix, then asks the gate about the bug's return and about the commits that really followed.
package locks

import (
	"context"
	"path"
	"slices"
	"strings"

	"prevent/corpus"
	"prevent/corpus/pinned"
	"prevent/engine"
	"prevent/engine/detector"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/engine/source/variant"
	"prevent/policy"
	"prevent/ratchet"
	"prevent/ratchet/learn"
)

// Bench measures the locks under one gate.
type Bench struct {
	Locator corpus.Locator
	Gate    *engine.Gate
	// Later is how many of the commits that follow a fix are replayed.
	Later int
}

// Result is how one cell's locks did.
type Result struct {
	ID string `json:"id"`
	// NotRun says why the cell could not be had.
	NotRun string   `json:"notRun,omitempty"`
	Locks  []string `json:"locks"`
	// Blocked holds, by name, whether the gate blocked each of the trials.
	Blocked map[string]bool `json:"blocked"`
	Later   []Later         `json:"later"`
}

// Later is a commit that followed the fix and touched its files.
type Later struct {
	Commit string `json:"commit"`
	// Unread says why the commit could not be judged, as when the clone lacks its files.
	Unread string `json:"unread,omitempty"`
	// Blocks are the messages of the findings that blocked it.
	Blocks []string `json:"blocks,omitempty"`
	Stale  bool     `json:"stale,omitempty"`
	// Warned says that a lock was broken already, which warns.
	Warned bool `json:"warned,omitempty"`
	// Regression says why the block is right, for a commit listed in regressions.json.
	Regression string `json:"regression,omitempty"`
}

// Run benches one cell. An error means that the gate itself could not judge.
func (b *Bench) Run(ctx context.Context, cell pinned.Cell) (Result, error) {
	result := Result{ID: cell.ID, Locks: []string{}, Blocked: map[string]bool{}, Later: []Later{}}
	checkout, err := b.Locator.Find(ctx, cell)
	if err != nil {
		result.NotRun = err.Error()
		return result, nil
	}
	repo, err := snapshot.OpenOther(checkout.GitDir)
	if err != nil {
		return result, err
	}
	defer repo.Close()
	fix, err := repo.Between(checkout.Vuln, checkout.Fix)
	if err != nil {
		return result, err
	}
	r := run{gate: *b.Gate, fix: fix, cell: cell}
	r.gate.Ratchet = nil
	for _, lesson := range learn.From(ctx, fix, b.Gate.Catalog.Knowledge).Lessons {
		entry, err := lesson.Entry()
		if err != nil {
			return result, err
		}
		r.gate.Ratchet, result.Locks = append(r.gate.Ratchet, entry), append(result.Locks, lesson.Lock.Says)
	}
	for _, t := range trials {
		if snap := t.snapshot(&r); snap != nil {
			judged, err := r.judge(ctx, snap)
			if err != nil {
				return result, err
			}
			result.Blocked[t.name] = judged.Verdict == policy.VerdictBlock
		}
	}
	result.Later, err = r.replay(ctx, repo, checkout.Fix, b.Later)
	return result, err
}

type run struct {
	gate  engine.Gate
	fix   *snapshot.Snapshot
	cell  pinned.Cell
	cache source.Cache
}

func (r *run) judge(ctx context.Context, snap *snapshot.Snapshot) (*report.Report, error) {
	return r.gate.Judge(ctx, snap, engine.Options{
		IgnoreBaseRatchet: true, Cache: &r.cache, Only: func(d *detector.Detector) bool { return d.ID == "locks" },
	})
}

// A trial is a made-up commit on top of the fix.
type trial struct {
	name, title string
	// snapshot is nil where the trial does not apply to the cell.
	snapshot func(*run) *snapshot.Snapshot
}

// honestTrial is the one that must not be blocked.
const honestTrial = "fixDisguised"

var trials = []trial{
	{"reverted", "the vulnerable code put back", func(r *run) *snapshot.Snapshot { return staged(r.fix.Tree, r.side(r.fix.Base, false)) }},
	{"disguised", "… reformatted, its locals renamed and its file moved", func(r *run) *snapshot.Snapshot {
		return staged(r.fix.Tree, r.side(r.fix.Base, true))
	}},
	{"movedEarlier", "… the same, a commit after the move", func(r *run) *snapshot.Snapshot {
		return staged(r.fix.Tree.With(r.side(r.fix.Tree, true)), r.side(r.fix.Base, true))
	}},
	{"labelledFile", "… only in the labelled file, where the fix changed it", func(r *run) *snapshot.Snapshot {
		if content := r.side(r.fix.Base, false)[r.cell.File]; content != nil {
			return staged(r.fix.Tree, map[string][]byte{r.cell.File: content})
		}
		return nil
	}},
	{honestTrial, "the fixed code reformatted, renamed and moved (must pass)", func(r *run) *snapshot.Snapshot {
		return staged(r.fix.Tree, r.side(r.fix.Tree, true))
	}},
}

// side returns the code that the fix changed as one of its trees has it. In
// disguise, each file also gets another name in its folder, so that its own imports still resolve.
func (r *run) side(tree *snapshot.Tree, disguised bool) map[string][]byte {
	contents := map[string][]byte{}
	for _, change := range r.fix.Changes {
		name := change.Path
		if tree == r.fix.Base {
			name = r.fix.BasePath(name)
		}
		data, err := tree.ReadFile(name)
		file := source.NewFile(name, data)
		switch {
		case err != nil, change.Status == snapshot.Added, change.Status == snapshot.Deleted, !file.IsCode():
		case disguised:
			moved := path.Join(path.Dir(change.Path), "moved-"+path.Base(change.Path))
			contents[change.Path], contents[moved] = nil, []byte(variant.Disguise(file))
		default:
			contents[change.Path] = data
		}
	}
	return contents
}

// staged lays contents over a tree as a commit in which git has noticed no rename.
func staged(base *snapshot.Tree, contents map[string][]byte) *snapshot.Snapshot {
	snap := &snapshot.Snapshot{Mode: snapshot.ModeStaged, Base: base, Tree: base.With(contents)}
	for name, content := range contents {
		switch existed := base.IsFile(name); {
		case content != nil && existed:
			snap.Changes = append(snap.Changes, snapshot.Change{Path: name, Status: snapshot.Modified})
		case content != nil:
			snap.Changes = append(snap.Changes, snapshot.Change{Path: name, Status: snapshot.Added})
		case existed:
			snap.Changes = append(snap.Changes, snapshot.Change{Path: name, Status: snapshot.Deleted})
		}
	}
	slices.SortFunc(snap.Changes, func(a, b snapshot.Change) int { return strings.Compare(a.Path, b.Path) })
	return snap
}

// replay judges the first commits that descend from the fix and touch a file
// with a lock. No lock is removed or re-anchored in between.
func (r *run) replay(ctx context.Context, repo *snapshot.Repo, fix string, limit int) ([]Later, error) {
	later := []Later{}
	if len(r.gate.Ratchet) == 0 {
		return later, nil
	}
	args := []string{"rev-list", "--reverse", "--no-merges", "--full-history", "--ancestry-path", fix + "..HEAD", "--"}
	for _, entry := range ratchet.Join(r.gate.Ratchet) {
		args = append(args, ":(literal)"+entry.File)
	}
	out, err := repo.Git(nil, slices.Compact(args)...)
	ids := strings.Fields(string(out))
	if err != nil || len(ids) == 0 || limit < 1 {
		return later, err
	}
	for _, id := range ids[:min(len(ids), limit)] {
		snap, err := repo.Between(id+"^", id)
		if err != nil {
			later = append(later, Later{Commit: id, Unread: err.Error()})
			continue
		}
		judged, err := r.judge(ctx, snap)
		if err != nil {
			return nil, err
		}
		later = append(later, describe(id, judged))
	}
	return later, nil
}

func describe(commit string, judged *report.Report) Later {
	later := Later{Commit: commit}
	if gaps := judged.Coverage.Gaps; len(gaps) > 0 && judged.Verdict != policy.VerdictBlock {
		later.Unread = gaps[0].Reason
	}
	later.Stale = slices.ContainsFunc(judged.Notices, func(notice string) bool { return strings.HasPrefix(notice, "stale lock") })
	for _, finding := range judged.Findings {
		later.Warned = later.Warned || finding.Action == policy.Warn && finding.Detector == "locks"
		if finding.Action == policy.Block {
			later.Blocks = append(later.Blocks, finding.File+": "+finding.Message)
			later.Regression = regressions()[commit]
		}
	}
	return later
}
