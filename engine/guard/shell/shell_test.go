package shell

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"prevent/engine/guard/reach"
)

func analyzer(t testing.TB) Analyzer {
	t.Helper()
	root := reach.Resolve(filepath.ToSlash(t.TempDir()))
	if err := os.MkdirAll(root+"/content/fr", 0o755); err != nil {
		t.Fatal(err)
	}
	return Analyzer{Programs: new(Table), Scope: reach.NewScope(root + "/content"), Root: root, Lookup: func(string) (string, bool) { return "", false }}
}

func TestSegments(t *testing.T) {
	a := analyzer(t)
	segments := a.Segments(`cd content && A=b sudo -u x grep -rnm1 hello fr > out`, a.Root)
	if len(segments) != 2 {
		t.Fatalf("got %d segments, want 2", len(segments))
	}
	got := segments[1]
	options := []Option{{"-r", "", roleRecurse}, {"-n", "", ""}, {"-m", "1", roleValue}}
	if got.Program != "grep" || !slices.Equal(got.Wrappers, []string{"sudo"}) || !slices.Equal(got.Options, options) ||
		got.Env["A"] != "b" || got.Dir != a.Root+"/content" {
		t.Errorf("got %+v", got)
	}
	if len(got.Reads) != 1 || got.Reads[0].Path != a.Root+"/content/fr" || got.Reads[0].Sweep == nil {
		t.Errorf("reads %+v", got.Reads)
	}
	if len(got.Writes) != 1 || got.Writes[0].Path != a.Root+"/content/out" {
		t.Errorf("writes %+v", got.Writes)
	}
}

func TestPastALimitTheCommandIsNotParsed(t *testing.T) {
	a := analyzer(t)
	for name, command := range map[string]string{
		"size":     "echo " + strings.Repeat("a", maxScript),
		"nesting":  strings.Repeat("( ", 5000) + "true" + strings.Repeat(" )", 5000),
		"brackets": "echo $" + strings.Repeat("(", maxScript/2),
		"steps":    "for a in {1..999}; do for b in {1..999}; do :; done; done",
		"eval":     `x='eval "$x"'; eval "$x"`,
	} {
		if !slices.ContainsFunc(a.Segments(command, a.Root), func(s *Segment) bool { return s.Unfinished }) {
			t.Errorf("%s: no segment says that the command was not followed", name)
		}
	}
}

func TestAnErrorInsideAStatementKeepsTheOnesBefore(t *testing.T) {
	a := analyzer(t)
	for _, broken := range []string{"echo \x84", "echo 'open", "echo $(", "true &&", "echo ${", "a & b\x84"} {
		segments := a.Segments("cat content/fr/a\n"+broken, a.Root)
		if len(segments) < 2 || segments[0].Program != "cat" || segments[len(segments)-1].Unparsed == "" {
			t.Errorf("%q: got %+v", broken, segments)
		}
	}
}

func TestRowsParsedAloneMatchTheWholeTable(t *testing.T) {
	var whole, lazy Table
	if err := whole.Extend("programs.yaml", []byte(shippedTable)); err != nil || len(whole.programs) == 0 {
		t.Fatal(err)
	}
	for name, want := range whole.programs {
		if got := lazy.row(name); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestATableFaultHasItsLine(t *testing.T) {
	err := new(Table).Extend("programs.yaml", []byte("programs:\n  - names: [x]\n    options: {recursive: -r}\n"))
	if err == nil || !strings.HasPrefix(err.Error(), "programs.yaml:3: ") {
		t.Errorf("got %v", err)
	}
}

func FuzzSegments(f *testing.F) {
	files, _ := filepath.Glob("../testdata/*.commands")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			if _, command, ok := strings.Cut(line, ": "); ok {
				f.Add(command)
			}
		}
	}
	a := analyzer(f)
	f.Fuzz(func(t *testing.T, command string) {
		segments := a.Segments(command, a.Root)
		if _, err := parse(command); err != nil && !slices.ContainsFunc(segments, func(s *Segment) bool { return s.Unparsed != "" }) {
			t.Errorf("the syntax error %q is not reported", err)
		}
		for _, seg := range segments {
			for _, access := range slices.Concat(seg.Reads, seg.Lists) {
				for file := range a.Scope.Files(access) {
					if !a.Scope.Holds(file) {
						t.Errorf("%q is outside the scope", file)
					}
				}
			}
		}
	})
}
