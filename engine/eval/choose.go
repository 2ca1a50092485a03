package eval

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"prevent/engine"
	"prevent/engine/detector"
	"prevent/engine/snapshot"
	"prevent/policy"
)

// Choose loads the policies to compare: the work tree's against HEAD's. A candidate folder
// is tried against the work tree's instead, and base names another commit to compare with.
func Choose(shipped detector.Shipped, repo *snapshot.Repo, candidate, base string, options engine.Options) (Policies, error) {
	const workTree = "the work tree"
	p := Policies{Options: options, AfterName: workTree}
	after, before := policy.InForce(repo), policy.InTree(snapshot.Memory(nil), "")
	if candidate != "" {
		folder, err := policyFolder(candidate)
		if err != nil {
			return p, err
		}
		before, p.BeforeName, after, p.AfterName = after, workTree, folder, candidate
	}
	if base != "" || candidate == "" {
		ref := cmp.Or(base, "HEAD")
		switch commit, err := repo.Commit(ref); {
		case err == nil:
			before, p.BeforeName = policy.InTree(commit.Tree, ref+":"), ref
		case base != "" || !errors.Is(err, snapshot.ErrNoCommit) && !errors.Is(err, snapshot.ErrNoGit):
			return p, err
		default:
			p.BeforeName = "the defaults"
		}
	}
	var afterErr, beforeErr error
	p.After, afterErr = loadChecked(shipped, after, repo.Root)
	p.Before, beforeErr = loadChecked(shipped, before, repo.Root)
	return p, cmp.Or(afterErr, beforeErr)
}

// loadChecked loads a gate whose Rego compiles, so that a fault shows also where there is nothing to judge.
func loadChecked(shipped detector.Shipped, folder policy.Folder, root string) (*engine.Gate, error) {
	gate, err := engine.Load(shipped, folder, root)
	if err == nil {
		_, err = gate.Policy.Check()
	}
	return gate, err
}

// policyFolder takes a folder laid out as .prevent is, or one that holds a .prevent.
func policyFolder(dir string) (policy.Folder, error) {
	for _, candidate := range []string{filepath.Join(dir, policy.Dir), dir} {
		for _, part := range []string{"policy.yaml", "policy", "domains", "confirmed.json"} {
			if _, err := os.Stat(filepath.Join(candidate, part)); err == nil {
				abs, err := filepath.Abs(candidate)
				return policy.OnDisk(abs, filepath.ToSlash(filepath.Clean(candidate))), err
			}
		}
	}
	return policy.Folder{}, fmt.Errorf("%s: holds no policy.yaml, policy/, domains/ or confirmed.json", dir)
}
