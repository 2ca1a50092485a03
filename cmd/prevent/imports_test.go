package main

import (
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// importOrder is the order of docs/architecture.md. A package belongs to the longest entry that its path starts with.
var importOrder = [][]string{
	{"engine/contract", "engine/plumbing", "corpus/pinned", "engine/taxonomy"},
	{"engine/snapshot"},
	{"engine/source", "engine/waiver", "engine/tsgo"},
	{"engine/code"},
	{"rules", "ratchet", "policy"},
	{"engine/detector"},
	{"domains"},
	{"engine"},
	{"ratchet/learn", "ratchet/verify"},
	{"corpus"},
	{"cmd"},
}

func groupOf(pkg string) int {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if i := slices.IndexFunc(importOrder, func(group []string) bool { return slices.Contains(group, pkg) }); i >= 0 {
			return i
		}
	}
	return -1
}

func TestImportsPointOneWay(t *testing.T) {
	root := os.DirFS("../..")
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, ".") {
			return err
		}
		file := must(parser.ParseFile(token.NewFileSet(), name, must(fs.ReadFile(root, name)), parser.ImportsOnly))
		for _, imported := range file.Imports {
			target := strings.Trim(imported.Path.Value, `"`)
			if pkg, ours := strings.CutPrefix(target, "prevent/"); ours && groupOf(pkg) > groupOf(path.Dir(name)) {
				t.Errorf("%s imports %s, which comes after it", name, pkg)
			}
			if strings.Contains(target, "openai") && !strings.HasPrefix(name, "cmd/prevent-review/") {
				t.Errorf("%s imports a model client, which the gate must not link", name)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// reaches reports whether a package of ours imports another, directly or not.
func reaches(from, to string) bool {
	return from == to || slices.ContainsFunc(must(build.ImportDir(path.Join("../..", from), 0)).Imports, func(imported string) bool {
		pkg, ours := strings.CutPrefix(imported, "prevent/")
		return ours && reaches(pkg, to)
	})
}

func TestImportsStayApart(t *testing.T) {
	for _, pair := range [][2]string{{"engine", "domains"}, {"engine", "engine/eval"}, {"policy", "engine/source"}, {"ratchet", "engine/source"}} {
		if reaches(pair[0], pair[1]) {
			t.Errorf("%s reaches %s", pair[0], pair[1])
		}
	}
}
