// Package textfile turns the bytes of a file, as any editor saves them, into text.
package textfile

import (
	"bytes"
	"strings"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode honours and drops a byte order mark, and turns CRLF and CR into LF.
func Decode(data []byte) string { return decode(string(data)) }

// DecodeInPlace is Decode without a copy, for bytes that nothing will change.
func DecodeInPlace(data []byte) string {
	return decode(unsafe.String(unsafe.SliceData(data), len(data)))
}

func decode(raw string) string {
	// The decoders replace what they cannot read, so there is no error to report.
	decoded, _, _ := transform.String(unicode.BOMOverride(transform.Nop), raw)
	return strings.ReplaceAll(strings.ReplaceAll(decoded, "\r\n", "\n"), "\r", "\n")
}

// LineAt returns the line, counted from 1, that holds the byte at offset.
func LineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:max(0, min(offset, len(data)))], []byte("\n"))
}
