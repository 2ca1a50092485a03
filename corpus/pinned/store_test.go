package pinned

import (
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
)

const minimal = `{
  "id": "lost-check",
  "domain": "security",
  "class": "S2",
  "file": "src/a.ts",
  "line": 7,
  "fix_sha": "0123abc",
  "why": "no owner in the query"
}`

func TestWrittenCellLoads(t *testing.T) {
	dir := t.TempDir()
	want := Cell{
		Version: Version, ID: "a.1", Domain: "security", Class: "S4", CWE: []int{79}, FixSHA: "0123abc",
		File: "app/[id]/page.tsx", Line: 3, Also: []Place{{"b.ts", 4}}, Why: "<b> is not escaped",
	}
	if err := Write(dir, want); err != nil {
		t.Fatal(err)
	}
	got, err := Load(os.DirFS(dir), ".")
	if err != nil || !reflect.DeepEqual(got, []Cell{want}) {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestWriteKeepsInsideItsFolder(t *testing.T) {
	cell, _ := Parse("c", []byte(minimal))
	cell.ID = "../out"
	if err := Write(t.TempDir(), cell); err == nil {
		t.Fatal("wrote a cell whose id is a path")
	}
}

func TestWindowsFileReadsTheSame(t *testing.T) {
	want, _ := Parse("c", []byte(minimal))
	got, err := Parse("c", []byte("\ufeff"+strings.ReplaceAll(minimal, "\n", "\r\n")))
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for _, test := range []struct{ old, new, want string }{
		{`"line": 7`, `"line": "7"`, `c:6: "line" must be a whole number`},
		{`"line": 7`, `"cwe": "CWE-79"`, `c:6: "cwe" must be a list of numbers`},
		{`"line": 7`, `"line": 0`, `c:6: "line" must be 1 or more`},
		{`"class"`, `"clas"`, `c:4: unknown key "clas"`},
		{`0123abc`, `--upload-pack=x`, `c:7: "fix_sha" must be a commit id`},
		{`src/a.ts`, `../a.ts`, `c:5: "file" must be a path`},
		{`"id"`, `"version": 2, "id"`, `c:2: "version" is 2`},
		{`"S2",`, `"S2"`, `c:5: invalid character`},
		{"\n}", "\n", `c:9: the file ends`},
		{"\n}", "\n}{}", `c:9: text after the cell`},
		{minimal, `[]`, `c:1: a cell is a JSON object`},
	} {
		_, err := Parse("c", []byte(strings.Replace(minimal, test.old, test.new, 1)))
		if err == nil || !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("with %s: got %v, want %s", test.new, err, test.want)
		}
	}
}

func TestLoad(t *testing.T) {
	file := &fstest.MapFile{Data: []byte(minimal)}
	fsys := fstest.MapFS{"c/a/canonical.json": file, "c/deep/b/canonical.json": file}
	if _, err := Load(fsys, "c"); err == nil || !strings.Contains(err.Error(), "also that of c/a/canonical.json") {
		t.Errorf("two cells with one id: got %v", err)
	}
	if cells, err := Load(fsys, "absent"); err != nil || len(cells) != 0 {
		t.Errorf("no folder: got %v, %v", cells, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(minimal))
	f.Fuzz(func(t *testing.T, data []byte) {
		cell, err := Parse("c", data)
		if err != nil && !strings.HasPrefix(err.Error(), "c:") {
			t.Fatalf("error without a place: %v", err)
		}
		if err == nil && cell.fault() != nil {
			t.Fatalf("accepted %+v", cell)
		}
	})
}
