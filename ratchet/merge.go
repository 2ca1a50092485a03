package ratchet

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"prevent/engine/plumbing/atomicfile"
	"prevent/engine/snapshot"
)

// Without returns the entries that none of the others repeats.
func Without(entries, others []Entry) []Entry {
	known := byIdentity(others)
	return slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return known[e.identity()] != nil })
}

func byIdentity(entries []Entry) map[identity]*Entry {
	index := make(map[identity]*Entry, len(entries))
	for i, entry := range entries {
		index[entry.identity()] = &entries[i]
	}
	return index
}

// Merge joins two lists that both come from ancestor. What either added is
// kept, and what either removed stays removed. Where both edited an entry, ours wins.
func Merge(ancestor, ours, theirs []Entry) []Entry {
	merged := Without(ours, Without(ancestor, theirs))
	was, other := byIdentity(ancestor), byIdentity(theirs)
	for i, entry := range merged {
		if old := was[entry.identity()]; old != nil && old.equals(entry) {
			merged[i] = *other[entry.identity()]
		}
	}
	return Join(merged, Without(Without(theirs, ancestor), ours))
}

func (e Entry) equals(other Entry) bool {
	a, errA := e.line()
	b, errB := other.line()
	return errA == nil && errB == nil && bytes.Equal(a, b)
}

// MergeFiles is a merge driver for git: it leaves the result in the file ours.
func MergeFiles(ancestor, ours, theirs string) error {
	merged, err := mergeSides(os.ReadFile, ancestor, ours, theirs)
	if err != nil {
		return err
	}
	return write(ours, merged)
}

// Resolve settles the conflict that a merge, a rebase or a cherry-pick has left in the ratchet, and stages the result.
func Resolve(repo *snapshot.Repo) ([]Entry, error) {
	listed, err := repo.Git(nil, "ls-files", "--unmerged", "--", Path)
	if err != nil {
		return nil, err
	}
	if len(listed) == 0 {
		return nil, errors.New(Path + ": no merge conflict to resolve")
	}
	merged, err := mergeSides(func(stage string) ([]byte, error) {
		if !bytes.Contains(listed, []byte(" "+stage[1:2]+"\t")) {
			return nil, nil
		}
		return repo.Git(nil, "cat-file", "blob", stage)
	}, ":1:"+Path, ":2:"+Path, ":3:"+Path)
	if err != nil {
		return nil, err
	}
	if err := write(filepath.Join(repo.Root, Path), merged); err != nil {
		return nil, err
	}
	_, err = repo.Git(nil, "add", "--", Path)
	return merged, err
}

func mergeSides(read func(name string) ([]byte, error), names ...string) ([]Entry, error) {
	var sides [3][]Entry
	for i, name := range names {
		// A side that has no ratchet is empty.
		data, err := read(name)
		if err == nil && len(data) > 0 {
			sides[i], err = Parse(name, data)
		}
		if err != nil {
			return nil, err
		}
	}
	return Merge(sides[0], sides[1], sides[2]), nil
}

// InstallDriver has git merge the ratchet of this clone through program. It reports whether that is new.
func InstallDriver(repo *snapshot.Repo, program string) (bool, error) {
	const attribute = "/" + Path + " merge=prevent"
	if repo.GitDir == "" {
		return false, nil
	}
	// Once the program is gone, git merges the text as it would have.
	quoted := strings.NewReplacer("'", `'\''`, "%", "%%").Replace(filepath.ToSlash(program))
	driver := fmt.Sprintf("'%s' ratchet merge %%O %%A %%B || git merge-file -L ours -L base -L theirs %%A %%O %%B", quoted)
	if _, err := repo.Git(nil, "config", "--local", "merge.prevent.driver", driver); err != nil {
		return false, err
	}
	out, err := repo.Git(nil, "rev-parse", "--path-format=absolute", "--git-path", "info/attributes")
	if err != nil {
		return false, err
	}
	name := strings.TrimSuffix(string(out), "\n")
	text, err := os.ReadFile(name)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return false, err
	case bytes.Contains(text, []byte(attribute)):
		return false, nil
	case len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")):
		text = append(text, '\n')
	}
	return true, atomicfile.Write(name, append(text, attribute+"\n"...), 0o644)
}
