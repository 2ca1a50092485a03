package ratchet_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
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

func TestKeepingBothSidesOfAConflictParses(t *testing.T) {
	const a, b = `{"file": "a.ts", "symbol": "s"}`, `{"file": "b.ts", "symbol": "s"}`
	for _, text := range []string{"[\n  " + a + "\n  " + b + "\n]\n", "[\r\n" + a + ",\r\n" + b + ",\r\n]", "[]\n[\n" + a + "\n" + b + "\n]"} {
		if entries, err := ratchet.Parse("c.json", []byte(text)); len(entries) != 2 || entries[1].Line < 3 {
			t.Errorf("%q: got %v, %v", text, entries, err)
		}
	}
}

func TestMergeKeepsAdditionsRemovalsAndEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var ancestor, want []ratchet.Entry
		var sides [2][]ratchet.Entry
		for i := range 8 {
			entry := ratchet.Entry{File: "a.ts", Symbol: strconv.Itoa(i), Lock: []byte("{}")}
			moved := entry
			moved.File = "b.ts"
			actor := random.IntN(2)
			one, other := &sides[actor], &sides[1-actor]
			switch random.IntN(3) {
			case 0: // added
				*one, want = append(*one, entry), append(want, entry)
			case 1: // removed, while the other side moves it
				ancestor, *other = append(ancestor, entry), append(*other, moved)
			default:
				ancestor, *one, *other, want = append(ancestor, entry), append(*one, moved), append(*other, entry), append(want, moved)
			}
		}
		if got := ratchet.Merge(ancestor, sides[0], sides[1]); !slices.EqualFunc(got, ratchet.Join(want), ratchet.Entry.Same) {
			t.Fatalf("%v and %v from %v gave %v", sides[0], sides[1], ancestor, got)
		}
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
