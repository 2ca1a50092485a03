package contract

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func TestReadRefuses(t *testing.T) {
	for output, want := range map[string]string{
		"":                       "printed nothing",
		"{}":                     "status",
		`{"status": "ok"} extra`: "not the contract's JSON",
		`{"status": "ok", "findings": [{"level": "high", "message": "m"}]}`:             "level",
		`{"status": "ok", "findings": [{"level": "note"}]}`:                             "no message",
		`{"status": "ok", "findings": [{"level": "note", "message": "m", "line": -1}]}`: "negative",
	} {
		if _, err := Read([]byte(output)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Read(%q) = %v, want an error about %q", output, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`{"status": "ok", "coverage": {"unresolved": ["x", {"file": "a", "reason": "b"}]}}`)
	f.Add(`{"status": "error", "findings": [{"level": "note", "message": "m", "cwe": [1], "line": 2}]}`)
	f.Fuzz(func(t *testing.T, output string) {
		result, err := Read([]byte(output))
		if err != nil {
			return
		}
		if result.Status == StatusOK && len(result.Coverage.Unresolved) > 0 {
			t.Fatal("ok with something unresolved")
		}
		written, _ := json.Marshal(result)
		again, err := Read(written)
		rewritten, _ := json.Marshal(again)
		if err != nil || !reflect.DeepEqual(written, rewritten) {
			t.Fatalf("%s was read back as %s, %v", written, rewritten, err)
		}
	})
}
