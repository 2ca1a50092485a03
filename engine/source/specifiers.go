package source

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/plumbing/lazy"
	"prevent/engine/plumbing/parallel"
)

// Skims are the specifiers in files of code, by the ids of their blobs.
type Skims map[string][]string

// SkimStore keeps Skims between runs, so that finding a file's importers need not read the whole tree.
type SkimStore struct {
	Load func() Skims
	Save func(Skims)
}

// KeepSkims gives the project a store. A replay has no use for one, as its commits share their skims already.
func (p *Project) KeepSkims(store *SkimStore) {
	if p.answers == nil {
		p.skims.Store(store)
	}
}

// skimAll returns the specifiers in each of the tree's files.
func (p *Project) skimAll(paths []string) [][]string {
	// Fewer files than this are read again faster than the store is written.
	const worthSaving = 64
	var kept Skims
	store := p.skims.Load()
	if store != nil {
		kept = store.Load()
	}
	specifiers, ids := make([][]string, len(paths)), make([]string, len(paths))
	parallel.ForEach(len(paths), func(i int) {
		if store != nil && HasCodeName(paths[i]) {
			ids[i] = p.blobID(paths[i])
		}
		found, isKept := kept[ids[i]]
		if !isKept {
			var err error
			if found, err = p.skim(paths[i]).Split(); err != nil {
				ids[i] = "" // it is reported when it is judged, and the next run may read it
			}
		}
		specifiers[i] = found
	})
	if kept.lacking(ids) >= worthSaving {
		skims := Skims{}
		for i, id := range ids {
			if id != "" {
				skims[id] = specifiers[i]
			}
		}
		store.Save(skims)
	}
	return specifiers
}

func (s Skims) lacking(ids []string) (count int) {
	for _, id := range ids {
		if _, isKept := s[id]; !isKept && id != "" {
			count++
		}
	}
	return count
}

// skim reads a file once for all the trees that have it.
func (p *Project) skim(name string) lazy.Result[[]string] {
	read := func() lazy.Result[[]string] {
		text, err := p.Text(name)
		if !HasCodeName(name) && !strings.HasPrefix(text, "#!") {
			text = ""
		}
		return lazy.Of(skimSpecifiers(text), err)
	}
	if entry, err := p.tree.Entry(name); err == nil && p.cache != nil {
		if version := entry.Version(); version != "" {
			return p.cache.specifiers.Get(cacheKey{name, version}, read)
		}
	}
	return read()
}

// skimSpecifiers finds the strings that follow `from`, `import` or `require`. One in a comment does no harm.
func skimSpecifiers(text string) (found []string) {
	const maxLength = 400
	for _, keyword := range []string{"from", "import", "require"} {
		for _, rest, ok := strings.Cut(text, keyword); ok; _, rest, ok = strings.Cut(rest, keyword) {
			next := rest[:min(len(rest), maxLength)]
			next = strings.TrimPrefix(next[tsgo.SkipTrivia(next, 0):], "(")
			if next = next[tsgo.SkipTrivia(next, 0):]; next == "" || !strings.Contains("\"'`", next[:1]) {
				continue
			}
			if specifier, _, closed := strings.Cut(next[1:], next[:1]); closed && specifier != "" && !strings.Contains(specifier, "\n") {
				found = append(found, strings.Clone(specifier))
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
