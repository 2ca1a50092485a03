package code

import (
	"strconv"
	"strings"
)

// Fields lead from a value to a part of it, as in ".query.name". A promise
// stands for its value, and an array for its elements as well as itself.
type Fields string

const (
	AnyField Fields = ".*"  // a computed key, or an element
	Deep     Fields = ".**" // the value and all that it holds; always last
	Unlisted Fields = ".?"  // a key that the program names nowhere, and its caller adds
)

// maxFields bounds a path, which recursion over a tree would grow for ever.
const maxFields = 6

func Field(name string) Fields { return Fields("." + strings.ReplaceAll(name, ".", "\x00")) }

func (f Fields) Then(rest Fields) Fields {
	if rest == "" || f.IsDeep() {
		return f
	}
	joined := f + rest
	for len(joined) > 2*maxFields && strings.Count(string(joined), ".") > maxFields {
		joined, _ = joined.last()
	}
	return joined
}

func (f Fields) IsDeep() bool { return strings.HasSuffix(string(f), string(Deep)) }

// First splits off the first field. Deep has no end, so it is its own rest.
func (f Fields) First() (head, rest Fields) {
	if f == "" || f == Deep {
		return f, f
	}
	if i := strings.IndexByte(string(f[1:]), '.'); i >= 0 {
		return f[:i+1], f[i+1:]
	}
	return f, ""
}

func (f Fields) last() (before Fields, name string) {
	i := strings.LastIndexByte(string(f), '.')
	if i < 0 {
		return "", ""
	}
	return f[:i], f[i:].name()
}

func (f Fields) name() string {
	name := strings.TrimPrefix(string(f), ".")
	if strings.IndexByte(name, 0) < 0 {
		return name
	}
	return strings.ReplaceAll(name, "\x00", ".")
}

func (f Fields) IsLong() bool {
	return strings.Count(IDOf(f), ".") > 2 || strings.Count(string(f), ".") > 3
}

func (f Fields) IsWild() bool { return f == AnyField || f == Deep }

func (f Fields) isNumber() bool { return len(f) > 1 && strings.Trim(string(f[1:]), "0123456789") == "" }

// Position returns the index that f begins with.
func (f Fields) Position() (int, bool) {
	head, _ := f.First()
	if !head.isNumber() {
		return 0, false
	}
	i, err := strconv.ParseInt(string(head[1:]), 10, 16)
	return int(i), err == nil
}

// Element is what f asks of each element, when it is asked of an array.
func (f Fields) Element() Fields {
	if head, rest := f.First(); head == AnyField || head.isNumber() {
		return rest
	}
	return f
}

// Under returns what is left of f below prefix, comparing names exactly.
func (f Fields) Under(prefix Fields) (Fields, bool) {
	rest, ok := strings.CutPrefix(string(f), string(prefix))
	return Fields(rest), ok && (rest == "" || rest[0] == '.')
}

// Within returns what reading f asks of a value that was written at written.
func (f Fields) Within(written Fields) (rest Fields, overlaps bool) {
	for written != "" {
		var have Fields
		have, written = written.First()
		want, rest := f.First()
		switch {
		case f == "":
			return "", have == AnyField && written == ""
		case want != have && !want.IsWild() && have != AnyField:
			return "", false
		}
		f = rest
	}
	return f, true
}

// IsText reports whether f can be asked of a string: the whole, or a piece of it.
func (f Fields) IsText() bool {
	rest := f.Element()
	return rest == "" || rest == Deep
}

// Unordered forgets a leading position, which filtering or sorting moves.
func (f Fields) Unordered() Fields {
	if head, rest := f.First(); head.isNumber() {
		return AnyField + rest
	}
	return f
}

// IDOf leaves out elements, since a check on each element and one on the array are the same here.
func IDOf(f Fields) string {
	return strings.ReplaceAll(strings.TrimSuffix(string(f), string(Deep)), string(AnyField), "")
}

func (f Fields) Names() (names []string) {
	for f != "" && f != Deep {
		var head Fields
		head, f = f.First()
		names = append(names, head.name())
	}
	return names
}
