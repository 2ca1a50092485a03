package reach

import (
	"io/fs"
	"iter"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// maxLinkSearch is how many entries outside the watched folders one sweep
// examines for links that lead into them.
const maxLinkSearch = 50_000

// A Scope is the folders whose files matter. It remembers the folders that it
// has read, so it serves one command.
type Scope struct {
	watched []string
	listed  map[string][]fs.DirEntry
}

// NewScope watches the given resolved paths.
func NewScope(watched ...string) *Scope {
	return &Scope{watched: watched, listed: map[string][]fs.DirEntry{}}
}

// Empty reports whether nothing is watched.
func (s *Scope) Empty() bool { return len(s.watched) == 0 }

// Holds reports whether p is in a watched folder.
func (s *Scope) Holds(p string) bool {
	return slices.ContainsFunc(s.watched, func(dir string) bool { return Within(dir, p) })
}

// matters is true in a watched folder and on the way to one.
func (s *Scope) matters(p string) bool {
	return slices.ContainsFunc(s.watched, func(dir string) bool { return Within(dir, p) || Within(p, dir) })
}

// Files yields the watched files that a may reach. A file named outright need
// not exist: it may be in git's history, or made later in the command.
func (s *Scope) Files(a Access) iter.Seq[string] {
	return func(yield func(string) bool) {
		if a.Named != a.Path && s.Holds(a.Named) && !IsDir(a.Path) && !yield(a.Named) {
			return
		}
		for root := range s.roots(a) {
			if a.Sweep == nil {
				if s.Holds(root) && !IsDir(root) && !yield(root) {
					return
				}
				continue
			}
			for e := range s.Walk(root, *a.Sweep, a.Sweep.Follow) {
				if !e.Dir && (!e.Link || a.Sweep.Follow) && s.Holds(e.Real) && !yield(e.Real) {
					return
				}
			}
		}
	}
}

// roots yields the paths that a may stand for.
func (s *Scope) roots(a Access) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !yield(a.Path) || !strings.ContainsAny(a.Path, openParts) {
			return
		}
		anchor := a.Anchor()
		if !strings.Contains(a.Path, Unknown) && strings.Contains(a.Path, Other) && !s.Holds(anchor) {
			return
		}
		patterns := globs(anchor, a.Path[len(anchor):])
		for _, dir := range s.watched {
			if anchor != "" && !Within(anchor, dir) && !Within(dir, anchor) {
				continue
			}
			for candidate := range s.around(dir) {
				matches := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, Fold(candidate)) }
				if slices.ContainsFunc(patterns, matches) && !yield(candidate) {
					return
				}
			}
		}
	}
}

// globs spells a path with open parts for doublestar. Text that is not known
// may hold slashes or not, hence the alternatives.
func globs(anchor, rest string) []string {
	if first, last := strings.IndexAny(rest, Unknown+Other), strings.LastIndexAny(rest, Unknown+Other); first >= 0 {
		before, after := Literal(anchor)+rest[:first], rest[last+len(Unknown):]
		return []string{Fold(before + "*" + after), Fold(before + "*/**/*" + after)}
	}
	return []string{Fold(Literal(anchor) + rest)}
}

// Literal quotes the characters that a glob would act on.
func Literal(text string) string {
	var out strings.Builder
	for i := range len(text) {
		if strings.IndexByte(`*?[]{}\`, text[i]) >= 0 {
			out.WriteByte('\\')
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// around yields the folders above dir, and all that is in it.
func (s *Scope) around(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for p := dir; p != path.Dir(p) && path.Dir(p) != "."; {
			if p = path.Dir(p); !yield(p) {
				return
			}
		}
		for e := range s.Walk(dir, Sweep{}, false) {
			if !yield(e.Real) {
				return
			}
		}
	}
}

// Walk yields, in order, what a sweep from root meets in the watched folders
// and on the way to them. With links it also searches the rest of root for links
// that lead there.
func (s *Scope) Walk(root string, sweep Sweep, links bool) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		if s.Empty() {
			return
		}
		w := walk{scope: s, sweep: sweep, yield: yield, inside: map[string]bool{}}
		if links {
			w.searches = maxLinkSearch
		}
		w.visit(Entry{Real: root, Dir: IsDir(root)}, 0)
	}
}

type walk struct {
	scope    *Scope
	sweep    Sweep
	yield    func(Entry) bool
	searches int             // what is left of maxLinkSearch
	inside   map[string]bool // the folders being visited, against link cycles
}

func (w *walk) visit(e Entry, depth int) (more bool) {
	matters := w.scope.matters(e.Real)
	if matters && (w.sweep.Keep == nil || w.sweep.Keep(e)) && !w.yield(e) {
		return false
	}
	if !matters {
		w.searches--
	}
	if !e.Dir || !w.descends(e, depth, matters) {
		return true
	}
	w.inside[e.Real] = true
	defer delete(w.inside, e.Real)
	for _, child := range w.scope.ReadDir(e.Real) {
		next := Entry{Rel: path.Join(e.Rel, child.Name()), Real: path.Join(e.Real, child.Name()), Dir: child.IsDir()}
		if child.Type()&fs.ModeSymlink != 0 {
			next.Real, next.Link = Resolve(next.Real), true
			next.Dir = w.sweep.Follow && IsDir(next.Real)
		}
		if !w.visit(next, depth+1) {
			return false
		}
	}
	return true
}

func (w *walk) descends(e Entry, depth int, matters bool) bool {
	switch name := path.Base(e.Rel); {
	case !matters && w.searches <= 0, w.inside[e.Real], w.sweep.Depth > 0 && depth >= w.sweep.Depth:
		return false
	case name == ".git" || name == "node_modules":
		// These are too large to walk for each command, unless a seal is aimed into them.
		if !slices.ContainsFunc(w.scope.watched, func(dir string) bool { return Within(e.Real, dir) }) {
			return false
		}
	}
	return w.sweep.Enter == nil || w.sweep.Enter(e)
}

// ReadDir lists a folder once.
func (s *Scope) ReadDir(dir string) []fs.DirEntry {
	entries, ok := s.listed[dir]
	if !ok {
		entries, _ = os.ReadDir(dir) // what the guard cannot list, the command cannot either
		s.listed[dir] = entries
	}
	return entries
}

// IsDir reports whether a folder is at a path.
func IsDir(p string) bool {
	info, err := os.Stat(p)
	return err == nil && info.IsDir()
}
