//go:build integration

package markup_test

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	tsgo "github.com/microsoft/typescript-go/prevent"
	"github.com/rogpeppe/go-internal/txtar"

	"prevent/engine/source"
)

var more = flag.String("components", "", "a glob of further .vue and .svelte files to compare")

type component struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// reading is what a component's own compiler finds in it.
type reading struct {
	Code [][2]int
	Raw  int
}

// TestAgreesWithCompilers holds that each statement and expression that Vue and Svelte see is a node at the same place.
func TestAgreesWithCompilers(t *testing.T) {
	all := components(t)
	input, err := json.Marshal(all)
	if err != nil {
		t.Fatal(err)
	}
	list := filepath.Join(t.TempDir(), "components.json")
	if err := os.WriteFile(list, input, 0o600); err != nil {
		t.Fatal(err)
	}
	node := exec.CommandContext(t.Context(), "node", "reference/read.cjs", list)
	node.Stderr = os.Stderr
	output, err := node.Output()
	var readings []reading
	if err != nil || json.Unmarshal(output, &readings) != nil || len(readings) != len(all) {
		t.Fatalf("no readings: %v", err)
	}
	pieces := 0
	for i, c := range all {
		compare(t, source.NewFile(c.Name, []byte(c.Text)), readings[i])
		pieces += len(readings[i].Code)
	}
	if t.Logf("%d pieces of code in %d files", pieces, len(all)); pieces < len(all) {
		t.Error("the compilers found too little to compare")
	}
}

func components(t *testing.T) (all []component) {
	archive, err := txtar.ParseFile("testdata/components.txtar")
	if err != nil {
		t.Fatal(err)
	}
	names, err := doublestar.FilepathGlob(*more, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: data})
	}
	for _, entry := range archive.Files {
		if file := source.NewFile(entry.Name, entry.Data); file.Unread() == "" {
			all = append(all, component{file.Path, file.Text})
		}
	}
	return all
}

func compare(t *testing.T, file *source.File, want reading) {
	if err := file.SyntaxError(); err != nil {
		t.Errorf("%s: %v", file.Path, err)
	}
	starts, ends, raw := map[int]bool{}, map[int]bool{}, 0
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		starts[file.Start(node)], ends[node.End()] = true, true
		if node.Kind == tsgo.KindJsxAttribute && source.NameOf(node) == "innerHTML" {
			raw++
		}
		return true
	})
	if raw != want.Raw {
		t.Errorf("%s: %d places of raw HTML, want %d", file.Path, raw, want.Raw)
	}
	for _, span := range want.Code {
		start := tsgo.SkipTrivia(file.Text, span[0])
		code := strings.TrimRight(file.Text[min(start, span[1]):span[1]], " \t\n")
		if code != "" && (!starts[start] || !ends[start+len(code)]) {
			t.Errorf("%s:%d: no node is %q", file.Path, file.Line(start), code)
		}
	}
}
