package textfile

import (
	"bytes"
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
		at += lineLength(text[at:])
	}
	for ; column > 1 && at < len(text) && text[at] != '\n' && !strings.HasPrefix(text[at:], "\r\n"); column-- {
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
	return at
}

// lineLength counts the first line with its end.
func lineLength(text string) int {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return end + 1
	}
	return len(text)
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
	newline, done := "\n", 0
	if strings.HasSuffix(text[:lineLength(text)], "\r\n") {
		newline = "\r\n"
	}
	for _, e := range edits {
		start := max(done, Offset(text, e.Line, e.Column))
		edited = append(edited, text[done:start]+strings.ReplaceAll(e.Text, "\n", newline)...)
		done = max(start, Offset(text, e.EndLine, e.EndColumn))
	}
	return append(edited, text[done:]...)
}
