package textfile

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"prevent/engine/contract"
)

func TestEditKeepsHowAFileWasSaved(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			saved, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return saved
		}
	}
	ways := []func(string) string{
		func(text string) string { return text },
		func(text string) string { return byteOrderMark + strings.ReplaceAll(text, "\n", "\r\n") },
		func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
		utf16(unicode.LittleEndian), utf16(unicode.BigEndian),
	}
	piece := rapid.StringOf(rapid.SampledFrom([]rune("a é😀\n")))
	rapid.Check(t, func(t *rapid.T) {
		before, old, after, text := "a\n"+piece.Draw(t, "before"), piece.Draw(t, "old"), piece.Draw(t, "after"), piece.Draw(t, "new")
		position := func(prefix string) (line, column int) {
			return 1 + strings.Count(prefix, "\n"), 1 + len([]rune(prefix[strings.LastIndex(prefix, "\n")+1:]))
		}
		edit := contract.Edit{Text: text}
		edit.Line, edit.Column = position(before)
		edit.EndLine, edit.EndColumn = position(before + old)
		for _, save := range ways {
			if got, want := string(Edit([]byte(save(before+old+after)), []contract.Edit{edit})), save(before+text+after); got != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	})
}

func TestEditKeepsBytesThatAreNotUTF8(t *testing.T) {
	if got := string(Edit([]byte("\xe9 a \xe9"), []contract.Edit{{Line: 1, Column: 3, EndLine: 1, EndColumn: 4, Text: "b"}})); got != "\xe9 b \xe9" {
		t.Errorf("got %q", got)
	}
}
