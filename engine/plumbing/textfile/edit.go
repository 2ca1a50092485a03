package textfile

import (
	"bytes"
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"prevent/engine/contract"
)

const byteOrderMark = "\ufeff"

// Offset returns the byte at a line and a column in code points, both counted from 1. It stops at the end of the line.
func Offset(text string, line, column int) int {
	at := 0
	for ; line > 1 && at < len(text); line-- {
		length, end := firstLine(text[at:])
		at += length + len(end)
	}
	for ; column > 1 && at < len(text) && text[at] != '\n' && text[at] != '\r'; column-- {
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
	return at
}

// firstLine returns the length of the first line, and its end, which is "" for the last line.
func firstLine(text string) (length int, end string) {
	switch at := strings.IndexAny(text, "\r\n"); {
	case at < 0:
		return len(text), ""
	case strings.HasPrefix(text[at:], "\r\n"):
		return at, "\r\n"
	default:
		return at, text[at : at+1]
	}
}

// Edit applies edits of a file's decoded text to its bytes. The encoding and every other byte
// stay, and new lines end as the first line does.
func Edit(data []byte, edits []contract.Edit) []byte {
	for mark, order := range map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian} {
		if bytes.HasPrefix(data, []byte(mark)) {
			// Both ways replace what they cannot read, so there is no error to report.
			utf16 := unicode.UTF16(order, unicode.UseBOM)
			text, _ := utf16.NewDecoder().Bytes(data)
			data, _ = utf16.NewEncoder().Bytes(Edit(text, edits))
			return data
		}
	}
	text, marked := strings.CutPrefix(string(data), byteOrderMark)
	var edited []byte
	if marked {
		edited = []byte(byteOrderMark)
	}
	_, newline := firstLine(text)
	done := 0
	for _, e := range edits {
		start := max(done, Offset(text, e.Line, e.Column))
		edited = append(edited, text[done:start]+strings.ReplaceAll(e.Text, "\n", cmp.Or(newline, "\n"))...)
		done = max(start, Offset(text, e.EndLine, e.EndColumn))
	}
	return append(edited, text[done:]...)
}
