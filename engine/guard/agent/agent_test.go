package agent

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func readPatch(patch string) (Call, error) {
	text, _ := json.Marshal(patch)
	return Read("codex", strings.NewReader(`{"tool_name":"apply_patch","tool_input":{"command":`+string(text)+`}}`))
}

func TestEdits(t *testing.T) {
	const old = "a\n  b\na\n"
	for _, test := range []struct{ tool, input, want string }{
		{"Write", `"content":""`, ""},
		{"Edit", `"old_string":"a","new_string":"$1"`, "$1\n  b\na\n"},
		{"Edit", `"old_string":"a","new_string":"c","replace_all":true`, "c\n  b\nc\n"},
		{"Edit", `"old_string":"a\r\n  b","new_string":"c"`, "c\na\n"},
		{"replace", `"old_string":"a\nb\n","new_string":"c\n"`, "c\na\n"},
		{"MultiEdit", `"edits":[{"old_string":"b","new_string":"c"},{"old_string":"c","new_string":"d"}]`, "a\n  d\na\n"},
	} {
		call, err := Read("claude", strings.NewReader(`{"tool_name":"`+test.tool+`","tool_input":{"file_path":"f",`+test.input+`}}`))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := call.Edits[0].Apply(old); err != nil || got != test.want {
			t.Errorf("%s: got %q, %v; want %q", test.input, got, err, test.want)
		}
	}
}

func TestPatch(t *testing.T) {
	call, err := readPatch("*** Begin Patch\n*** Add File: new\n+x\n*** Delete File: gone\n*** Update File: a b\n*** Move to: c\n" +
		"@@ two\n-x\n+y\n@@\n-x\n+z\n*** End of File\n*** End Patch\n")
	if err != nil || len(call.Edits) != 3 || !call.Edits[1].Delete || call.Edits[2].Path != "a b" || call.Edits[2].MoveTo != "c" {
		t.Fatalf("got %+v, %v", call, err)
	}
	if got, err := call.Edits[0].Apply(""); err != nil || got != "x\n" {
		t.Errorf("added %q, %v", got, err)
	}
	if got, err := call.Edits[2].Apply("one\nx\ntwo\nx\nx\nx\n"); err != nil || got != "one\nx\ntwo\ny\nx\nz\n" {
		t.Errorf("updated to %q, %v", got, err)
	}
	if _, err := call.Edits[2].Apply("other\n"); !errors.Is(err, ErrNoMatch) {
		t.Errorf("got %v for a file that the patch does not fit", err)
	}
}

func TestAHunkReplacesJustItsLines(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfNDistinct(rapid.StringMatching(`[a-z+@ -]{0,4}[a-z]`), 1, 8, rapid.ID).Draw(t, "lines")
		at := rapid.IntRange(0, len(lines)-1).Draw(t, "at")
		got, err := applyHunks(strings.Join(lines, "\n")+"\n", []string{"@@", "-" + lines[at], "+NEW"})
		if want := strings.Join(slices.Replace(lines, at, at+1, "NEW"), "\n") + "\n"; err != nil || got != want {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	})
}

func FuzzPatch(f *testing.F) {
	f.Add("*** Update File: a\n@@ b\n c\n-d\n+e\n*** End of File\n", "b\nc\nd\n")
	f.Fuzz(func(t *testing.T, patch, old string) {
		call, err := readPatch(patch)
		if (err == nil) != (len(call.Edits) > 0) {
			t.Errorf("%d edits with the error %v", len(call.Edits), err)
		}
		for _, e := range call.Edits {
			if e.Delete {
				continue
			}
			if _, err := e.Apply(old); err != nil && !errors.Is(err, ErrNoMatch) {
				t.Error(err)
			}
		}
	})
}
