package flow

import (
	"strconv"
	"strings"
)

// fields lead from a value to a part of it, as in ".query.name". A promise
// stands for its value, and an array for its elements as well as itself.
type fields string

const (
	anyField fields = ".*"  // a computed key, or an element
	deep     fields = ".**" // the value and all that it holds; always last
)

// maxFields bounds a path, which recursion over a tree would grow for ever.
const maxFields = 6

func field(name string) fields { return fields("." + strings.ReplaceAll(name, ".", "\x00")) }

func (f fields) then(rest fields) fields {
	if rest == "" || f.isDeep() {
		return f
	}
	joined := f + rest
	for strings.Count(string(joined), ".") > maxFields {
		joined, _ = joined.last()
	}
	return joined
}

func (f fields) isDeep() bool { return strings.HasSuffix(string(f), string(deep)) }

// first splits off the first field. deep has no end, so it is its own rest.
func (f fields) first() (head, rest fields) {
	if f == "" || f == deep {
		return f, f
	}
	if i := strings.IndexByte(string(f[1:]), '.'); i >= 0 {
		return f[:i+1], f[i+1:]
	}
	return f, ""
}

func (f fields) last() (before fields, name string) {
	i := strings.LastIndexByte(string(f), '.')
	if i < 0 {
		return "", ""
	}
	return f[:i], f[i:].name()
}

// name is the name of a single field.
func (f fields) name() string {
	return strings.ReplaceAll(strings.TrimPrefix(string(f), "."), "\x00", ".")
}

func (f fields) isLong() bool {
	return strings.Count(idOf(f), ".") > 2 || strings.Count(string(f), ".") > 3
}

func (f fields) isWild() bool { return f == anyField || f == deep }

func (f fields) isNumber() bool { return len(f) > 1 && strings.Trim(string(f[1:]), "0123456789") == "" }

// position returns the index that f begins with.
func (f fields) position() (int, bool) {
	head, _ := f.first()
	if !head.isNumber() {
		return 0, false
	}
	i, err := strconv.ParseInt(string(head[1:]), 10, 16)
	return int(i), err == nil
}

// element is what f asks of each element, when it is asked of an array.
func (f fields) element() fields {
	if head, rest := f.first(); head == anyField || head.isNumber() {
		return rest
	}
	return f
}

// under returns what is left of f below prefix, comparing names exactly.
func (f fields) under(prefix fields) (fields, bool) {
	rest, ok := strings.CutPrefix(string(f), string(prefix))
	return fields(rest), ok && (rest == "" || rest[0] == '.')
}

// within returns what reading f asks of a value that was written at written.
func (f fields) within(written fields) (rest fields, overlaps bool) {
	for written != "" {
		var have fields
		have, written = written.first()
		want, rest := f.first()
		switch {
		case f == "":
			return "", have == anyField && written == ""
		case want != have && !want.isWild() && have != anyField:
			return "", false
		}
		f = rest
	}
	return f, true
}

// isText reports whether f can be asked of a string: the whole, or a piece of it.
func (f fields) isText() bool {
	rest := f.element()
	return rest == "" || rest == deep
}

// unordered forgets a leading position, which filtering or sorting moves.
func (f fields) unordered() fields {
	if head, rest := f.first(); head.isNumber() {
		return anyField + rest
	}
	return f
}
