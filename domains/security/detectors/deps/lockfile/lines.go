package lockfile

import (
	"iter"
	"strings"
)

// A line is one line of an indented lockfile, without the space around it.
type line struct {
	number int
	indent int
	text   string
}

// lines yields the lines of content that are neither blank nor comments.
func lines(content string) iter.Seq[line] {
	return func(yield func(line) bool) {
		number := 0
		for raw := range strings.Lines(content) {
			number++
			text := strings.TrimLeft(raw, " \t")
			indent := len(raw) - len(text)
			text = strings.TrimRight(text, " \t\n")
			if text != "" && text[0] != '#' && !yield(line{number, indent, text}) {
				return
			}
		}
	}
}

// field splits "key: value" or "key:", and takes the quotes off both.
func (l line) field() (key, value string, ok bool) {
	from := 0
	if quote := l.text[0]; quote == '\'' || quote == '"' {
		from = strings.IndexByte(l.text[1:], quote) + 1
	}
	if i := strings.Index(l.text[from:], ": "); i >= 0 {
		return scalar(l.text[:from+i]), scalar(l.text[from+i+2:]), true
	}
	key, ok = strings.CutSuffix(l.text, ":")
	return scalar(key), "", ok
}

// unexpected is the error for a line that has no place in the format.
func (l line) unexpected(format string) *Error {
	switch {
	case strings.HasPrefix(l.text, "<<<<<<<"):
		return errorAt(l.number, "unresolved merge conflict")
	case strings.ContainsRune(l.text, 0):
		return errorAt(l.number, "not UTF-8 text")
	}
	return errorAt(l.number, "not a line of a %s lockfile", format)
}

// scalar strips the quotes around a value, or the comment after it.
func scalar(s string) string {
	s = strings.TrimSpace(s)
	if s != "" && (s[0] == '\'' || s[0] == '"') {
		inside, _, _ := strings.Cut(s[1:], s[:1])
		return inside
	}
	if strings.HasPrefix(s, "#") {
		return ""
	}
	s, _, _ = strings.Cut(s, " #")
	return strings.TrimSpace(s)
}
