package source

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"prevent/engine/plumbing/lazy"
	"prevent/engine/snapshot"
)

// Answers carries work from one tree to another, as a replay of history meets the same code in commit after commit.
//
// The work is given a view of its project that notes each fact which it reads: a file's version, where an import
// leads, and so on. Its answer serves every tree in which all those facts hold. Work that goes
// past the view, by Tree or Lasting, is not carried. The zero value is ready to use.
type Answers struct {
	// facts are by question and answer, and kept by the key of Reuse.
	facts lazy.Map[[4]string, *fact]
	kept  lazy.Map[any, *atomic.Pointer[[]answer]]
	texts lazy.Map[cacheKey, lazy.Result[string]]
}

func (a *Answers) trim(limit int) {
	a.facts.Trim(limit)
	a.kept.Trim(limit)
	a.texts.Trim(limit / 5)
}

// maxVersions bounds the answers that are kept for one key. Branches that are merged take turns.
const maxVersions = 4

type answer struct {
	value any
	// restsOn is nil where that is not known.
	restsOn *fact
}

// fact is the answer that a tree gave to one question, or else several facts together.
type fact struct {
	ask    func(*Project) string
	answer string
	parts  []*fact
}

// notes are the facts that a piece of work has read so far. The nil fact stands for any that was not noted.
type notes map[*fact]bool

// Reuse returns what compute gives, working it out once for a tree, or for all that agree with it in what compute reads.
// The key must hold all else that compute depends on, and the value no File or syntax.
func Reuse[K comparable, V any](p *Project, key K, compute func(*Project) V) V {
	known, ok := p.answered.Load(key)
	if !ok {
		// Two askers may both work it out. To wait for the other could be to wait for oneself.
		known = p.workOut(key, func(view *Project) any { return compute(view) })
		if p.answers == nil || known.(answer).restsOn != nil {
			p.answered.Store(key, known)
		}
	}
	p.note(known.(answer).restsOn)
	return known.(answer).value.(V)
}

func (p *Project) workOut(key any, compute func(*Project) any) answer {
	if p.answers == nil {
		return answer{value: compute(p)}
	}
	kept := p.answers.kept.Get(key, func() *atomic.Pointer[[]answer] { return &atomic.Pointer[[]answer]{} })
	versions := *cmp.Or(kept.Load(), new([]answer))
	plain := p.noting(nil)
	if at := slices.IndexFunc(versions, func(a answer) bool { return plain.bearsOut(a.restsOn) }); at >= 0 {
		return versions[at]
	}
	read := notes{}
	found := answer{value: compute(p.noting(read))}
	if !read[nil] {
		found.restsOn = &fact{parts: slices.Collect(maps.Keys(read))}
		kept.Store(new(append([]answer{found}, versions[:min(len(versions), maxVersions-1)]...)))
	}
	return found
}

// Carries reports whether Reuse can take answers from other trees.
func (p *Project) Carries() bool { return p.answers != nil }

// Unrepeatable says that the present work rests on more than its project, so that no other tree gets its answer.
func (p *Project) Unrepeatable() { p.note(nil) }

// Tree returns the project's files as they are stored.
func (p *Project) Tree() *snapshot.Tree {
	p.Unrepeatable()
	return p.tree
}

func (p *Project) noting(read notes) *Project {
	view := *p
	view.read = read
	return &view
}

func (p *Project) note(f *fact) {
	if p.read != nil {
		p.read[f] = true
	}
}

func (p *Project) bearsOut(f *fact) bool {
	return p.borneOut.Get(f, func() bool {
		if f.ask != nil {
			return f.ask(p) == f.answer
		}
		return !slices.ContainsFunc(f.parts, func(part *fact) bool { return !p.bearsOut(part) })
	})
}

// asked answers a question about two texts, and notes that as one fact, whatever it took to find it.
func asked[A any](p *Project, question, a, b string, find func(p *Project, a, b string) A) A {
	if p.read == nil {
		return find(p, a, b)
	}
	found := find(p.noting(nil), a, b)
	key := [4]string{question, a, b, fmt.Sprint(found)}
	p.note(p.answers.facts.Get(key, func() *fact {
		return &fact{ask: func(p *Project) string { return fmt.Sprint(find(p, a, b)) }, answer: key[3]}
	}))
	return found
}

// noteVersion notes that the work has read the file at a path.
func (p *Project) noteVersion(path string) {
	if p.read == nil {
		return
	}
	asked(p, "version", path, "", func(p *Project, path, _ string) string {
		if id := p.blobID(path); id != "" {
			return id
		}
		text, err := p.Text(path)
		return Digest(text, fmt.Sprint(err))
	})
}
