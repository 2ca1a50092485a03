package engine

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"prevent/engine/plumbing/textfile"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/policy"
)

// DecideWithDrift is Decide for a change that may hold another policy than the one in force. The report
// says so, and has a gap where an edit of the policy that is not being committed hides a block.
func (g *Gate) DecideWithDrift(ctx context.Context, e *Evidence, options Options) (*report.Report, error) {
	snap := e.request.Snapshot
	r, err := g.Decide(ctx, e)
	drift := g.drift(snap)
	if err != nil || drift == "" {
		return r, err
	}
	if r.Verdict == policy.VerdictBlock || snap.Mode != snapshot.ModeStaged || g.own.Disk == "" || !g.stagedPolicyBlocks(ctx, snap, options) {
		r.Notices = append(r.Notices, drift)
		return r, nil
	}
	g.addOwn(ctx, e, gapResult(policyReader, policy.Dir, drift+", and the staged one blocks this change; stage the policy's edit, or undo it"))
	return g.Decide(ctx, e)
}

// policyReader is the id under which the gate reports on the policy itself.
const policyReader = "policy"

func (g *Gate) stagedPolicyBlocks(ctx context.Context, snap *snapshot.Snapshot, options Options) bool {
	staged, err := Load(g.shipped, policy.InTree(snap.Tree, ""), snap.Root)
	if err != nil {
		return false // the edit may be what mends it
	}
	r, err := staged.Judge(ctx, snap, options)
	return err == nil && r.Count(policy.Block) > 0
}

// drift says how the policy in force differs from the one in a snapshot of git, or returns "".
func (g *Gate) drift(snap *snapshot.Snapshot) string {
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
