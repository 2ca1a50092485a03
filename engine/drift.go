package engine

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"prevent/engine/plumbing/textfile"
	"prevent/engine/snapshot"
	"prevent/policy"
)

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
