// Package reach works out which files a path operand leads to: through links
// and "..", down a filtered sweep, and where part of the path is not known.
//
// It answers only for the watched folders of a Scope, so a sweep of a large tree
// costs no more than the part that matters. Paths are absolute, with slashes.
package reach

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

// Text that only running the command would reveal is stood in for by one
// private-use character, which passes through shell expansion like any other.
const (
	// Unknown may be any text at all, such as the output of an unknown program.
	Unknown = "\uE000"
	// Other is text that does not lead to a watched folder by itself: a date, a
	// temporary file, a name listed elsewhere.
	Other = "\uE001"
)

const maxLinks = 40

// An Access is one path that a command opens or lists.
type Access struct {
	Typed string // as the program received it
	Named string // absolute, with its links in place
	Path  string // absolute, with its links followed
	Sweep *Sweep // set if the program descends into folders
	// Guess is set when the program is not known to treat this word as a path.
	Guess bool
}

// A Sweep is the way a program descends. The zero value reaches everything.
type Sweep struct {
	Depth  int              // levels below the root; 0 is no limit
	Follow bool             // it follows the links that it meets
	Enter  func(Entry) bool // whether it descends into a folder; nil is always
	Keep   func(Entry) bool // whether it takes an entry; nil is always
}

// An Entry is a file or folder that a sweep meets.
type Entry struct {
	Rel       string // below the root of the sweep; "" for the root
	Real      string
	Dir, Link bool
}

// At resolves a path as a program running in dir would.
func At(dir, typed string) Access {
	full := Join(dir, typed)
	return Access{Typed: typed, Named: path.Clean(full), Path: Resolve(full)}
}

// Join makes name absolute. It leaves ".." in, whose meaning depends on links.
func Join(dir, name string) string {
	name = filepath.ToSlash(name)
	if rest, ok := strings.CutPrefix(name, "/proc/self/cwd"); ok {
		name = "." + rest
	}
	if runtime.GOOS == "windows" && len(name) > 2 && name[0] == '/' && name[2] == '/' {
		name = name[1:2] + ":" + name[2:] // Git Bash writes C:\ as /c/
	}
	if !path.IsAbs(name) && !filepath.IsAbs(name) && !strings.HasPrefix(name, Unknown) {
		name = dir + "/" + name
	}
	if i := strings.LastIndex(name+"/", "/../"); i >= 0 && strings.Contains(name[:i], Unknown) {
		return Unknown + name[i+len("/.."):]
	}
	return name
}

// Resolve follows links as the kernel does, and keeps the parts that do not
// exist (yet) as they are.
func Resolve(full string) string {
	if strings.HasPrefix(full, Unknown) {
		return path.Clean(full)
	}
	done := filepath.VolumeName(full) + "/"
	todo := strings.Split(full[len(done)-1:], "/")
	for links := 0; len(todo) > 0; {
		next := path.Join(done, todo[0])
		todo = todo[1:]
		target, err := os.Readlink(next)
		if err != nil || links == maxLinks {
			done = next
			continue
		}
		links++
		if target = filepath.ToSlash(target); path.IsAbs(target) || filepath.IsAbs(target) {
			done = filepath.VolumeName(target) + "/"
			target = target[len(done)-1:]
		}
		todo = append(strings.Split(target, "/"), todo...)
	}
	return done
}

// Within reports whether p is dir or lies below it.
func Within(dir, p string) bool {
	_, ok := Rel(dir, p)
	return ok
}

// Rel returns p relative to dir ("." for dir itself), if it is within it.
func Rel(dir, p string) (string, bool) {
	dir = strings.TrimSuffix(dir, "/")
	switch {
	case len(p) < len(dir) || Fold(p[:len(dir)]) != Fold(dir):
		return "", false
	case len(p) == len(dir) || p[len(dir):] == "/":
		return ".", true
	}
	return p[len(dir)+1:], p[len(dir)] == '/'
}

// Fold lowers a name on the systems whose files ignore case by default.
func Fold(name string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(name)
	}
	return name
}

// Pinned reports whether all of text is known.
func Pinned(text string) bool { return !strings.ContainsAny(text, Unknown+Other) }

// Show writes the unknown parts of text as "…".
func Show(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, Unknown, "…"), Other, "…")
}

// Anchor is the part of the path before its first open part, up to a slash.
func (a Access) Anchor() string {
	i := strings.IndexAny(a.Path, openParts)
	if i < 0 {
		return a.Path
	}
	return a.Path[:max(0, strings.LastIndexByte(a.Path[:i], '/'))]
}

// openParts start what may stand for several names. Wildcards count, because
// many programs expand a quoted glob themselves.
const openParts = Unknown + Other + "*?{"
