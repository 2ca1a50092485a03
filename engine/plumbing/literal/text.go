// Package literal keeps rules away from text that cannot match them.
//
// One pass over a file records which runs of three letters it holds. After
// that, asking for a word costs a few bit tests, however many rules ask, and
// nothing is built at start-up. A regular expression runs only on the lines
// that hold a literal it requires, and is compiled only once a file has one.
package literal

import (
	"strings"
	"sync"
)

const trigramBits = 16

// Text is a text with the record of its trigrams.
type Text struct {
	text, lowered string
	trigrams      [1 << trigramBits / 64]uint64
}

// spare saves a scan of thousands of files from making a table for each.
var spare = sync.Pool{New: func() any { return new(Text) }}

// NewText reads text once.
func NewText(text string) *Text {
	t := spare.Get().(*Text)
	t.text = text
	t.Record(text)
	return t
}

// Record makes MayHold true for the words of some further text.
func (t *Text) Record(text string) {
	var window uint32
	for i := range len(text) {
		window = slide(window, text[i])
		bit := hash(window)
		t.trigrams[bit/64] |= 1 << (bit % 64)
	}
}

// Release ends the use of t.
func (t *Text) Release() {
	*t = Text{}
	spare.Put(t)
}

func (t *Text) lower() string {
	if t.lowered == "" {
		t.lowered = lowerASCII(t.text)
	}
	return t.lowered
}

// MayHold is false only if word is not in the text, in any case of its ASCII letters.
func (t *Text) MayHold(word string) bool {
	var window uint32
	for i := range len(word) {
		window = slide(window, word[i])
		if bit := hash(window); i >= 2 && t.trigrams[bit/64]&(1<<(bit%64)) == 0 {
			return false
		}
	}
	return true
}

func slide(window uint32, next byte) uint32 { return (window<<8 | uint32(next|0x20)) & 0xFFFFFF }

func hash(window uint32) uint32 { return window * 0x9E3779B1 >> (32 - trigramBits) }

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return 'A' <= r && r <= 'Z' }) {
		return text
	}
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}
