// Package verify says where each entry of the ratchet stands in a whole tree, and re-anchors those that moved.
package verify

import (
	"context"
	"slices"
	"strings"
	"sync"

	"prevent/engine/code"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/ratchet"
	"prevent/ratchet/anchor"
	"prevent/ratchet/lock"
	"prevent/ratchet/track"
)

// Standing is what became of one entry.
type Standing struct {
	Entry ratchet.Entry `json:"entry"`
	Says  string        `json:"says,omitempty"`
	// State is lock.Holds for a plain entry that is in place; only a lock can be broken.
	State lock.State `json:"state"`
	Why   string     `json:"why,omitempty"`
	// Moved says that File and Function are not the entry's own.
	Moved    bool   `json:"moved"`
	File     string `json:"file,omitempty"`
	Function string `json:"function,omitempty"`
	// Line is where a lock is broken.
	Line int `json:"line,omitempty"`
	// Unmatched says that a confirmed finding is not found today.
	Unmatched bool `json:"unmatched,omitempty"`

	unit *anchor.Unit
}

// Reanchored returns the entry, pointed at where its code is now.
func (s Standing) Reanchored() ratchet.Entry {
	entry := s.Entry
	if !s.Moved || s.State == lock.Stale {
		return entry
	}
	entry.File = s.File
	if a, ok := anchor.Decode(entry.Anchor); ok && s.unit != nil {
		entry.File = s.unit.File.Path
		entry.Anchor = a.MovedTo(s.unit).Encode()
		if entry.Lock == nil {
			entry.Symbol = strings.Replace(entry.Symbol, ":"+a.Function+":", ":"+s.unit.Name+":", 1)
		}
	}
	return entry
}

// Tree verifies entries in a repository's work tree.
type Tree struct {
	repo   *snapshot.Repo
	finder *track.Finder
	staged func() map[string]string
}

// WorkTree returns the verifier of a repository.
func WorkTree(ctx context.Context, repo *snapshot.Repo, knowledge *code.Knowledge) (*Tree, error) {
	snap, err := repo.All()
	if err != nil {
		return nil, err
	}
	if err := knowledge.Fault(); err != nil {
		return nil, err
	}
	finder := track.NewFinder(snap, code.New(ctx, source.NewProject(snap.Tree, nil), knowledge))
	finder.Thorough = true
	return &Tree{repo: repo, finder: finder, staged: sync.OnceValue(func() map[string]string {
		if staged, err := repo.Staged(); err == nil {
			return staged.Renames()
		}
		return nil // without git, only anchors can follow a file
	})}, nil
}

// Verify returns an entry's standing. An entry that cannot be checked is stale, with the cause.
func (t *Tree) Verify(entry ratchet.Entry) Standing {
	followed := entry
	followed.File = t.pathNow(entry)
	standing := t.plain
	if entry.Lock != nil {
		standing = t.locked
	}
	s := standing(followed)
	if s.Entry = entry; s.unit != nil {
		s.Function = s.unit.Name
	}
	if s.State != lock.Stale && followed.File != entry.File && !entry.Names(followed.File, t.finder.Snapshot.Tree.IsFile) {
		s.Moved = true
	}
	return s
}

func (t *Tree) locked(entry ratchet.Entry) Standing {
	status, err := lock.Follow(t.finder, entry)
	if err != nil {
		return Standing{State: lock.Stale, Why: err.Error()}
	}
	s := Standing{Says: status.Lock.Says, State: status.State, Why: status.Why, Moved: status.Moved, unit: status.Unit}
	if status.State == lock.Broken {
		s.File, s.Line = status.File.Path, status.File.Line(status.File.Start(status.Node))
	} else if status.Unit != nil {
		s.File = status.Unit.File.Path
	}
	return s
}

func (t *Tree) plain(entry ratchet.Entry) Standing {
	gone := Standing{State: lock.Stale, Why: "its function is gone"}
	if !t.finder.Snapshot.Tree.IsFile(entry.File) {
		gone.Why = "its file is gone"
	} else if entry.Anchor == nil {
		return Standing{State: lock.Holds, File: entry.File}
	}
	a, ok := anchor.Decode(entry.Anchor)
	if !ok {
		return gone
	}
	if home := t.finder.Home(entry, a); home != nil {
		return Standing{State: lock.Holds, File: entry.File, unit: home}
	}
	for _, unit := range t.finder.Candidates(entry, a) {
		if t.finder.Became(entry, a, unit) {
			return Standing{State: lock.Holds, Moved: true, File: unit.File.Path, unit: unit}
		}
	}
	return gone
}

// pathNow follows an entry's file through the renames in history and in the index.
func (t *Tree) pathNow(entry ratchet.Entry) string {
	const maxRenames = 32
	snap := t.finder.Snapshot
	if i := slices.IndexFunc(snap.Changes, func(c snapshot.Change) bool {
		return entry.Names(c.Path, snap.Tree.IsFile) && snap.Tree.IsFile(c.Path)
	}); i >= 0 {
		return snap.Changes[i].Path
	}
	path := entry.File
	for range maxRenames {
		next := t.staged()[path]
		if next == "" {
			next = t.renamed(path)
		}
		if next == "" {
			break
		}
		if path = next; snap.Tree.IsFile(path) {
			return path
		}
	}
	return entry.File
}

// renamed returns what the commit that took a path away renamed it to, or "".
func (t *Tree) renamed(path string) string {
	out, err := t.repo.Git(nil, "rev-list", "-1", "HEAD", "--", ":(literal)"+path)
	commit := strings.TrimSpace(string(out))
	if err != nil || commit == "" {
		return ""
	}
	change, err := t.repo.Between(commit+"^", commit)
	if err != nil {
		return ""
	}
	return change.Renames()[path]
}
