// Package pinned reads and writes canonical.json, the record that pins a
// corpus cell to a real fix. A record holds references only, never the code.
//
// It stands apart from the bench so that learning, which writes cells, need
// not import it.
package pinned

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"sync"
)

// Version is the newest format that this package reads, and the one it writes.
const Version = 1

// A Cell says where a real bug was and which commit fixed it.
type Cell struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	Domain  string `json:"domain"`
	// Class is a class of the domain's taxonomy, such as S4.
	Class string `json:"class"`
	// Kind narrows the class, such as "xss".
	Kind string `json:"kind,omitempty"`
	// CWE lists the weaknesses of which a finding must name one. When it is
	// empty, the finding must have the cell's class instead.
	CWE []int `json:"cwe,omitempty"`
	// Repo is OWNER/NAME on GitHub or a git URL. When it is empty, the commits
	// are those of the repository that holds the cell.
	Repo string `json:"repo,omitempty"`
	// VulnSHA is a commit with the bug; by default the fix's first parent.
	VulnSHA string `json:"vuln_sha,omitempty"`
	FixSHA  string `json:"fix_sha"`
	// File and Line place the bug in the vulnerable commit.
	File string `json:"file"`
	Line int    `json:"line"`
	// Also lists further places of the same bug. A finding at any one counts.
	Also []Place `json:"also,omitempty"`
	// Entry is the file that handles the request or calls the faulty function,
	// where a review starts. Without one, a review starts at File.
	Entry      string `json:"entry,omitempty"`
	LabelledBy string `json:"labelled_by,omitempty"`
	Why        string `json:"why"`
}

// A Place is a line of the vulnerable commit.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Places returns every labelled place, the main one first.
func (c Cell) Places() []Place {
	return append([]Place{{File: c.File, Line: c.Line}}, c.Also...)
}

var (
	idSyntax  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\w[\w.-]*$`) })
	shaSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[0-9a-fA-F]{7,64}$`) })
)

// A keyError is a fault in the value of one key.
type keyError struct{ key, problem string }

func (e *keyError) Error() string { return fmt.Sprintf("%q %s", e.key, e.problem) }

// fault returns what is wrong with the cell, or nil.
func (c Cell) fault() *keyError {
	const (
		wantSHA  = "must be a commit id of at least 7 hex digits"
		wantPath = "must be a path from the repository's root, with forward slashes"
	)
	badPlace := func(p Place) bool { return !isPath(p.File) || p.Line < 1 }
	switch {
	case c.Version < 0 || c.Version > Version:
		return &keyError{"version", fmt.Sprintf("is %d; this prevent reads version %d", c.Version, Version)}
	case !idSyntax().MatchString(c.ID):
		return &keyError{"id", "must be a name of letters, digits, dots and dashes"}
	case c.Domain == "":
		return &keyError{"domain", "is missing"}
	case c.Class == "":
		return &keyError{"class", "is missing"}
	case slices.ContainsFunc(c.CWE, func(n int) bool { return n < 1 }):
		return &keyError{"cwe", "must list positive numbers"}
	case !shaSyntax().MatchString(c.FixSHA):
		return &keyError{"fix_sha", wantSHA}
	case c.VulnSHA != "" && !shaSyntax().MatchString(c.VulnSHA):
		return &keyError{"vuln_sha", wantSHA}
	case !isPath(c.File):
		return &keyError{"file", wantPath}
	case c.Line < 1:
		return &keyError{"line", "must be 1 or more"}
	case slices.ContainsFunc(c.Also, badPlace):
		return &keyError{"also", "must list places, each with a file and a line"}
	case c.Entry != "" && !isPath(c.Entry):
		return &keyError{"entry", wantPath}
	}
	return nil
}

func isPath(name string) bool { return name != "." && fs.ValidPath(name) }
