// Package policy loads policy.yaml and the Rego, and evaluates them in an embedded OPA.
//
// Rego alone turns findings into a verdict; this package checks that the
// policy is whole, hands it the input, and checks that the answer is whole. The
// shipped Rego is proved by the test suite, so only a repository that has Rego
// of its own pays for type-checking against the input's schema.
package policy

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"prevent/engine/plumbing/textfile"
	"prevent/engine/snapshot"
)

// Dir is the folder in which a repository keeps its policy.
const Dir = ".prevent"

// shippedLabel is what messages put before the name of a shipped Rego file.
const shippedLabel = "(shipped)/"

//go:embed policy.yaml *.rego *.schema.json
var shipped embed.FS

// Shipped returns one of the files that the policy ships with.
func Shipped(name string) []byte {
	data, _ := shipped.ReadFile(name)
	return data
}

// Folder holds policy.yaml, policy/*.rego and domains/: a repository's .prevent, or a pack.
type Folder struct {
	Files fs.FS
	// Label is what messages put before a path in Files.
	Label string
	// Disk is where Files is on disk, or "" where it comes from a commit.
	Disk string
}

// InTree returns the .prevent of a commit or the index; label is what messages put before it, such as "main:".
func InTree(tree *snapshot.Tree, label string) Folder {
	files, _ := fs.Sub(tree, Dir) // Dir is a valid path
	return Folder{Files: files, Label: label + Dir}
}

// InWorkTree returns the .prevent on disk below root.
func InWorkTree(root string) Folder {
	folder := InTree(snapshot.Folder(root), "")
	folder.Disk = filepath.Join(root, Dir)
	return folder
}

// InForce returns the .prevent of a repository's work tree, or HEAD's where a sparse checkout leaves it out.
func InForce(repo *snapshot.Repo) Folder {
	if repo.LeavesOut(Dir) {
		if head, err := repo.Head(); err == nil {
			return InTree(head, "HEAD:")
		}
	}
	return InWorkTree(repo.Root)
}

// OnDisk returns any folder on disk.
func OnDisk(dir, label string) Folder {
	return Folder{Files: snapshot.Folder(dir), Label: label, Disk: dir}
}

// Read returns a file of the folder, or nil if there is none.
func (f Folder) Read(name string) ([]byte, error) {
	data, err := fs.ReadFile(f.Files, name)
	var cause *fs.PathError
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case errors.As(err, &cause):
		return nil, fmt.Errorf("%s: %w", path.Join(f.Label, name), cause.Err)
	}
	return append([]byte{}, data...), err
}

// Source is one Rego file.
type Source struct {
	// Name is its path within a policy folder, by which it replaces another; Path is what messages call it.
	Name, Path string
	Text       string
	Shipped    bool
}

// IsTest reports whether the file holds tests, and so takes no part in a verdict.
func (s Source) IsTest() bool { return strings.HasSuffix(s.Name, "_test.rego") }

// isOwn holds for a file of the repository or of a pack that takes part in a verdict.
func (s Source) isOwn() bool { return !s.Shipped && !s.IsTest() }

// Policy is a configuration with its Rego. It is safe for concurrent use.
type Policy struct {
	Config Config
	// Folders are the packs, then the repository's own.
	Folders []Folder
	// Sources are the Rego files in force, sorted by name.
	Sources []Source

	ladder func() (*ladder, error)
}

// Load reads a policy. Packs are looked for on disk below root. Rego is
// compiled when it is first needed, or by Check.
func Load(own Folder, root string) (*Policy, error) {
	data, err := own.Read("policy.yaml")
	if err != nil {
		return nil, err
	}
	if misnamed, _ := own.Read("policy.yml"); data == nil && misnamed != nil {
		return nil, fmt.Errorf("%s/policy.yml:1: the policy is read from policy.yaml; rename it", own.Label)
	}
	p := &Policy{}
	if p.Config, err = readConfig(path.Join(own.Label, "policy.yaml"), data); err != nil {
		return nil, err
	}
	if p.Folders, err = p.Config.findPacks(root); err != nil {
		return nil, err
	}
	p.Folders = append(p.Folders, own)
	p.ladder = sync.OnceValues(p.compileLadder)
	if err = p.readSources(); err != nil {
		return nil, err
	}
	return p, cmp.Or(checkStrayRego(own), p.checkDisabled())
}

// checkStrayRego refuses Rego that was saved beside the policy folder, or in one of a like name.
func checkStrayRego(own Folder) error {
	for _, pattern := range []string{"*.rego", "policies/*.rego"} {
		if stray, _ := fs.Glob(own.Files, pattern); len(stray) > 0 {
			return fmt.Errorf("%s/%s:1: nothing reads this file; move it to %s/policy/", own.Label, stray[0], own.Label)
		}
	}
	return nil
}

func (c *Config) findPacks(root string) ([]Folder, error) {
	var packs []Folder
	for i, name := range c.Packs {
		dir := name
		if !filepath.IsAbs(name) {
			dir = filepath.Join(root, name)
		}
		pack := OnDisk(dir, path.Clean(filepath.ToSlash(name)))
		if slices.ContainsFunc([]string{"domains", "policy"}, snapshot.Folder(dir).IsDir) {
			packs = append(packs, pack)
			continue
		}
		remedy := "if it is a submodule, run `git submodule update --init`"
		if _, pkg, ok := strings.Cut(pack.Label, "node_modules/"); ok {
			remedy = fmt.Sprintf("install the package %s, as with `npm install`", pkg)
		}
		return nil, c.Errorf("packs", i, "the pack %s is missing, or holds neither domains/ nor policy/; %s", name, remedy)
	}
	return packs, nil
}

func (p *Policy) readSources() error {
	names, _ := fs.Glob(shipped, "*.rego")
	for _, name := range names {
		p.Sources = append(p.Sources, Source{Name: name, Path: shippedLabel + name, Text: string(Shipped(name)), Shipped: true})
	}
	for _, folder := range p.Folders {
		err := fs.WalkDir(folder.Files, "policy", func(name string, _ fs.DirEntry, err error) error {
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			if err != nil || path.Ext(name) != ".rego" || strings.HasPrefix(path.Base(name), ".") {
				return err
			}
			data, err := folder.Read(name)
			p.add(Source{Name: strings.TrimPrefix(name, "policy/"), Path: path.Join(folder.Label, name), Text: textfile.Decode(data)})
			return err
		})
		if err != nil {
			return err
		}
	}
	slices.SortFunc(p.Sources, func(a, b Source) int { return strings.Compare(a.Name, b.Name) })
	return nil
}

// add puts a file in force, in place of one with its name. The shipped tests of a replaced file go with it.
func (p *Policy) add(source Source) {
	test := strings.TrimSuffix(source.Name, ".rego") + "_test.rego"
	p.Sources = slices.DeleteFunc(p.Sources, func(s Source) bool { return s.Name == source.Name || s.Shipped && s.Name == test })
	p.Sources = append(p.Sources, source)
}

// Reads reports whether the repository's own Rego can depend on a document, such as "input.changes".
// A fact that is costly to gather is left out only where it cannot.
func (p *Policy) Reads(document string) bool {
	if !slices.ContainsFunc(p.Sources, Source.isOwn) {
		return false
	}
	l, err := p.ladder()
	wanted := ast.MustParseRef(document)
	return err != nil || slices.ContainsFunc(l.reads, func(ref ast.Ref) bool { return wanted.HasPrefix(ref) || ref.HasPrefix(wanted) })
}

// Check compiles the ladder, and returns the policy's first fault or else its notices.
func (p *Policy) Check() (notices []string, err error) {
	ladder, err := p.ladder()
	if err != nil {
		return nil, err
	}
	return ladder.notices, nil
}
