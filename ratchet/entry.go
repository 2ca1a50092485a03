// Package ratchet keeps the findings that must never come back, in
// .prevent/confirmed.json. It is the store alone, and reads no code.
//
// The file is read at every commit, so Parse decodes only the keys that say
// where an entry holds. An anchor or a lock is decoded when its file is touched.
package ratchet

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
)

// Path is the ratchet's place in a guarded repository.
const Path = ".prevent/confirmed.json"

// Entry is one confirmed finding. Its JSON is what the policy sees as data.ratchet.
type Entry struct {
	Class string `json:"class"`
	// File is a path from the repository's root, or the last segments of one.
	File   string `json:"file"`
	Symbol string `json:"symbol"`
	// Confirmed is the day on which a person confirmed it, as YYYY-MM-DD.
	Confirmed string `json:"confirmed"`
	Ref       string `json:"ref"`
	// Fix names the commit that the entry was learned from.
	Fix string `json:"fix,omitempty"`

	// Anchor finds the entry's function again after a move or a rename.
	Anchor json.RawMessage `json:"-"`
	// Lock says what must stay true there.
	Lock json.RawMessage `json:"-"`
	// Line is where the entry starts in the file that it was read from.
	Line int `json:"-"`

	// others are the keys that this version does not know, kept for whoever wrote them.
	others []member
}

type member struct {
	key   string
	value json.RawMessage
}

// Same reports whether two entries confirm the same instance.
func (e Entry) Same(other Entry) bool { return e.Symbol == other.Symbol && e.File == other.File }

// Repeats reports whether other makes the entry needless.
func (e Entry) Repeats(other Entry) bool { return e.Same(other) || e.identity() == other.identity() }

type identity struct{ file, symbol string }

// identity leaves out a lock's file: it is the same lock wherever it has moved.
func (e Entry) identity() identity {
	if e.Lock != nil {
		return identity{symbol: e.Symbol}
	}
	return identity{e.File, e.Symbol}
}

// ExpectsFinding reports whether the entry was made for a finding that was there, and not from the fix that removed it.
func (e Entry) ExpectsFinding() bool { return e.Lock == nil && e.Fix == "" }

// ID is the short name by which a person picks the entry.
func (e Entry) ID() string {
	sum := sha256.Sum256([]byte(e.File + "\x00" + e.Symbol))
	return hex.EncodeToString(sum[:4])
}

// Names reports whether the entry's file is path. isFile tells which paths
// exist: where one is exactly the entry's, the entry names no other.
func (e Entry) Names(path string, isFile func(string) bool) bool {
	if path == e.File {
		return true
	}
	cut := len(path) - len(e.File)
	return cut >= 0 && (cut == 0 || path[cut-1] == '/') && strings.EqualFold(path[cut:], e.File) && !isFile(e.File)
}

// Join returns the entries of several lists in order, keeping the first of those that are the Same.
func Join(lists ...[]Entry) []Entry {
	entries := slices.Concat(lists...)
	slices.SortStableFunc(entries, compare)
	return slices.CompactFunc(entries, Entry.Same)
}

func compare(a, b Entry) int {
	return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Symbol, b.Symbol))
}
