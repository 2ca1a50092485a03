package lsp

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"prevent/engine"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/policy"
)

// A view is the repository of one document, with the editor's text laid over its work tree. Close its repo after use.
type view struct {
	repo    *snapshot.Repo
	tree    *snapshot.Tree
	project *source.Project
	options engine.Options
	// name is the document's path in the tree, and top the root as the editor spells it.
	name, top string
}

func (s *server) viewOf(path string) (*view, error) {
	repo, err := snapshot.Open(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	v := &view{repo: repo, options: s.Options, top: repo.Root}
	if v.name, err = repo.Rel(path); err != nil {
		return nil, err
	}
	if top, ok := strings.CutSuffix(path, filepath.FromSlash(v.name)); ok {
		v.top = top
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	texts := map[string][]byte{}
	for other, d := range s.documents {
		if name, err := repo.Rel(other); err == nil {
			texts[name] = append([]byte{}, d.text...)
		}
	}
	v.tree = repo.WorkTree().With(texts)
	// Each commit and switch of branch adds files, so the cache is let go now and then.
	const maxParsed = 1000
	s.parsed.Trim(maxParsed)
	v.options.Cache = &s.parsed
	v.project = source.NewProject(v.tree, &s.parsed)
	v.options.StateDir = repo.StateDir()
	// It is the policy's folder that must be trusted, and that may lie above the one that is open.
	v.options.NoExec = !slices.ContainsFunc(s.trusted, func(folder string) bool {
		rel, err := filepath.Rel(folder, v.top)
		return folder != "" && err == nil && filepath.IsLocal(rel)
	})
	return v, nil
}

func (v *view) path(name string) string { return filepath.Join(v.top, filepath.FromSlash(name)) }

// file is empty for one that cannot be read.
func (v *view) file(name string) *source.File {
	if file, err := v.project.File(name); err == nil {
		return file
	}
	return source.NewFile(name, nil)
}

// loadedGate is a repository's gate as it is on disk, which is the one that the hook would use.
type loadedGate struct {
	gate *engine.Gate
	err  error
	// watched are the folders and files that the gate and HEAD come from, and stamp their state when it was loaded.
	watched []string
	stamp   string
}

func (s *server) gateOf(repo *snapshot.Repo) (*engine.Gate, error) {
	s.mu.Lock()
	loaded := s.gates[repo.Root]
	s.mu.Unlock()
	if loaded != nil && loaded.stamp == stampOf(loaded.watched) {
		return loaded.gate, loaded.err
	}
	next := &loadedGate{watched: []string{filepath.Join(repo.Root, policy.Dir)}}
	for _, name := range []string{"HEAD", "logs/HEAD", "reftable"} {
		next.watched = append(next.watched, filepath.Join(cmp.Or(repo.GitDir, repo.Root), name))
	}
	next.stamp = stampOf(next.watched) // taken first, so that a change during the load is seen
	if next.gate, next.err = engine.Open(s.Shipped, repo, ""); next.err == nil {
		packs := next.gate.Policy.Folders
		for _, pack := range packs[:len(packs)-1] {
			next.watched, next.stamp = append(next.watched, pack.Disk), next.stamp+stampOf([]string{pack.Disk})
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gates[repo.Root] = next
	if loaded != nil {
		for _, d := range s.documents {
			d.need = max(d.need, needsLater)
		}
	}
	return next.gate, next.err
}

// gatesMoved forgets the gates whose files or HEAD have changed, and reports whether there were any.
func (s *server) gatesMoved() (moved bool) {
	s.mu.Lock()
	gates := maps.Clone(s.gates)
	s.mu.Unlock()
	for root, loaded := range gates {
		if loaded.stamp != stampOf(loaded.watched) {
			s.mu.Lock()
			delete(s.gates, root)
			s.mu.Unlock()
			moved = true
		}
	}
	return moved
}

func stampOf(paths []string) string {
	var stamp strings.Builder
	for _, top := range paths {
		_ = filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil // what is not there has no stamp
			}
			if entry.IsDir() && name != top && (entry.Name() == "corpus" || entry.Name() == "node_modules") {
				return fs.SkipDir
			}
			if info, err := entry.Info(); err == nil {
				fmt.Fprintln(&stamp, name, info.Size(), info.ModTime().UnixNano())
			}
			return nil
		})
	}
	return stamp.String()
}
