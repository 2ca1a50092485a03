// Package lockfile lists the third-party packages that an npm, pnpm, Yarn, Bun
// or Deno lockfile pins, each with its line.
//
// The readers take names and versions only and build no document tree, so a
// lockfile of a megabyte costs a few milliseconds. A layout that they do not
// know is an error, never an empty list.
package lockfile

import (
	"fmt"
	"path"
	"strings"

	"prevent/engine/plumbing/textfile"
)

// A Package is one pinned version of a third-party package. Workspace members
// and linked folders are the repository's own code and are never listed.
type Package struct {
	Name    string // the name in the registry, not an alias
	Version string // empty where a git or URL dependency records none
	Line    int    // of the first entry that pins this version
}

// An Error says where a lockfile stopped making sense.
type Error struct {
	File   string
	Line   int
	Reason string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Reason) }

func errorAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Reason: fmt.Sprintf(format, args...)}
}

type format struct {
	manager string
	rewrite string
	read    func(text string) ([]Package, *Error)
}

func formatOf(file string) format {
	name := path.Base(file)
	if strings.HasPrefix(name, "pnpm-lock.") && path.Ext(name) == ".yaml" { // a branch may have its own
		name = "pnpm-lock.yaml"
	}
	switch name {
	case "package-lock.json", "npm-shrinkwrap.json":
		return format{"npm", "npm install --package-lock-only", readNPM}
	case "pnpm-lock.yaml":
		return format{"pnpm", "pnpm install --lockfile-only", readPNPM}
	case "yarn.lock":
		return format{"yarn", "yarn install", readYarn}
	case "bun.lock":
		return format{"bun", "bun install --lockfile-only", readBun}
	case "deno.lock":
		return format{"deno", "deno install", readDeno}
	case "bun.lockb":
		return format{"bun", "bun install --save-text-lockfile", refuseBinary}
	}
	return format{}
}

// Manager names the package manager that writes file, or is empty if file is no lockfile.
func Manager(file string) string { return formatOf(file).manager }

// RewriteCommand is the command that writes a readable lockfile in place of file.
func RewriteCommand(file string) string { return formatOf(file).rewrite }

// Read lists the packages in data, in file order and each version once.
// The base name of file selects the format. A failure is an [*Error].
func Read(file string, data []byte) ([]Package, error) {
	read := formatOf(file).read
	if read == nil {
		return nil, &Error{file, 1, "not a lockfile"}
	}
	packages, err := read(textfile.Decode(data))
	if err != nil {
		err.File = file
		return nil, err
	}
	return distinct(packages), nil
}

func distinct(packages []Package) []Package {
	seen := make(map[[2]string]bool, len(packages))
	kept := packages[:0]
	for _, p := range packages {
		if key := [2]string{p.Name, p.Version}; !seen[key] {
			seen[key] = true
			kept = append(kept, p)
		}
	}
	return kept
}

// splitSpec cuts "@scope/name@spec" at the @ that ends the name.
func splitSpec(s string) (name, spec string, ok bool) {
	if s == "" {
		return "", "", false
	}
	at := strings.IndexByte(s[1:], '@') + 1
	if at == 0 {
		return s, "", false
	}
	return s[:at], s[at+1:], true
}

// IsLocal reports whether a dependency's specifier points at a folder on
// disk. A tarball on disk is somebody else's package and is not local.
func IsLocal(spec string) bool {
	protocol, target, _ := strings.Cut(spec, ":")
	switch protocol {
	case "workspace", "link", "portal", "root":
		return true
	case "file":
		return !isTarball(target)
	}
	return (strings.HasPrefix(spec, "./") || strings.HasPrefix(spec, "../")) && !isTarball(spec)
}

func isTarball(target string) bool {
	return strings.Contains(target, ".tgz") || strings.Contains(target, ".tar")
}

// versionIn returns spec if it is a version, and nothing if it is an address.
func versionIn(spec string) string {
	if spec == "" || spec[0] < '0' || spec[0] > '9' || strings.ContainsAny(spec, ":/") {
		return ""
	}
	return spec
}
