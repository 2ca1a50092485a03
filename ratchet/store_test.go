package ratchet_test

import (
	"bytes"
	"strconv"
	"strings"
	"sync"
	"testing"

	"prevent/engine/snapshot"
	"prevent/ratchet"
)

func TestParseNamesTheLine(t *testing.T) {
	const good = `{"file": "a.ts", "symbol": "s"}`
	for text, want := range map[string]string{
		"":                                 "c.json:1: the file is empty",
		"\n{}":                             "c.json:2: the ratchet must be a list",
		"[\n" + good + ",\n7]":             "c.json:3: an entry must be an object",
		"[\n" + good + "\n" + good + "]":   "c.json:3: not valid JSON",
		"[\n" + good:                       "c.json:2: not valid JSON",
		"[\n<<<<<<< HEAD\n":                "c.json:2: unresolved merge conflict",
		"[\n{\"file\": \"a.ts\"}]":         `c.json:2: the entry's "symbol" is missing`,
		`[{"file": "./", "symbol": "s"}]`:  `c.json:1: the entry's "file" is missing`,
		"[{\n\"ref\": 44}]":                `c.json:2: "ref" must be a string`,
		"[{\"ref\": \"\",\n\"ref\": \"\"}": `c.json:2: "ref" is given twice`,
		"[]\n[]":                           "c.json:2: text after the end",
	} {
		if _, err := ratchet.Parse("c.json", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestRewriteSortsAndKeepsUnknownKeys(t *testing.T) {
	text := "\ufeff[{\"file\": \".\\\\b.ts\", \"symbol\": \"<s>\", \"team\": {\"id\": 1.50}},\r\n{\"file\": \"a.ts\", \"symbol\": \"s\"}]"
	entries, err := ratchet.Parse("c.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	out, err := ratchet.Format(entries)
	a, b := bytes.Index(out, []byte(`"a.ts"`)), bytes.Index(out, []byte(`"b.ts"`))
	if err != nil || a < 0 || b < a || !bytes.Contains(out, []byte(`"id": 1.50`)) || !bytes.Contains(out, []byte("<s>")) {
		t.Errorf("got %s, %v", out, err)
	}
}

func TestConcurrentUpdatesLoseNothing(t *testing.T) {
	repo := &snapshot.Repo{Root: t.TempDir(), GitDir: t.TempDir()}
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			err := ratchet.Update(repo, func(entries []ratchet.Entry) ([]ratchet.Entry, error) {
				return append(entries, ratchet.Entry{File: "a.ts", Symbol: strconv.Itoa(i)}), nil
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if entries, err := ratchet.Load(repo); len(entries) != 8 {
		t.Errorf("got %d entries, %v", len(entries), err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`[{"file": "a.ts", "symbol": "s", "lock": {"version": 1}, "x": [null]}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, err := ratchet.Parse("c.json", data)
		if err != nil {
			return
		}
		out, err := ratchet.Format(entries)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := ratchet.Parse("c.json", out); err != nil || len(again) != len(entries) {
			t.Fatalf("%d entries became %d: %v", len(entries), len(again), err)
		}
	})
}
