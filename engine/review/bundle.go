package review

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"prevent/engine/report"
	"prevent/engine/source"
)

// A Bundle is the code that a model is shown for one file: that file first,
// then excerpts of others.
type Bundle struct {
	excerpts []*excerpt
	routes   string
	scrub    Scrubber
	room     int // bytes
	// Gaps says what belongs in the bundle and is not.
	Gaps []string
}

// A Scrubber returns a file's text with its secrets masked, line for line.
type Scrubber func(*source.File) string

// scrubbed is a file's lines without its secrets, kept for every bundle that shows it.
type scrubbed []string

// An excerpt is some lines of one file.
type excerpt struct {
	file  *source.File
	lines scrubbed
	shown map[int]bool
}

// ellipsis stands between lines that do not follow each other.
const ellipsis = "...\n"

func heading(path string) string { return fmt.Sprintf("\nFILE %q\n", path) }

func (b *Bundle) excerptOf(path string) *excerpt {
	if i := slices.IndexFunc(b.excerpts, func(e *excerpt) bool { return e.file.Path == path }); i >= 0 {
		return b.excerpts[i]
	}
	return nil
}

// Holds reports whether the bundle shows a line.
func (b *Bundle) Holds(path string, line int) bool {
	e := b.excerptOf(path)
	return e != nil && e.shown[line]
}

// add shows the lines from first to last, all or none, and reports whether they fit.
func (b *Bundle) add(file *source.File, first, last int) bool {
	e, cost := b.excerptOf(file.Path), 0
	isNew := e == nil
	if isNew {
		lines := source.Derived(file, func(f *source.File) scrubbed { return strings.Split(b.scrub(f), "\n") })
		e = &excerpt{file: file, lines: lines, shown: map[int]bool{}}
		cost = len(heading(file.Path))
	}
	if !e.shown[first] && !e.shown[first-1] {
		cost += len(ellipsis)
	}
	last = min(last, len(e.lines))
	for line := first; line <= last; line++ {
		if !e.shown[line] {
			cost += len(e.numbered(line))
		}
	}
	if cost > b.room {
		return false
	}
	b.room -= cost
	for line := first; line <= last; line++ {
		e.shown[line] = true
	}
	if isNew {
		b.excerpts = append(b.excerpts, e)
	}
	return true
}

// addStart shows as much of a file as fits, from the top, and reports whether that was all.
func (b *Bundle) addStart(file *source.File) bool {
	last := file.Line(max(0, len(file.Text)-1))
	for line := 1; line <= last; line++ {
		if !b.add(file, line, line) {
			b.Gaps = append(b.Gaps, fmt.Sprintf("lines %d to %d do not fit the budget", line, last))
			return false
		}
	}
	return true
}

// numbered writes control characters as escapes, so that no code can start a
// line of its own or drive the terminal that shows a dry run.
func (e *excerpt) numbered(line int) string {
	parts := strings.Split(e.lines[line-1], "\t")
	for i, part := range parts {
		parts[i] = report.Safe(part)
	}
	return strconv.Itoa(line) + "|" + strings.Join(parts, "\t") + "\n"
}

func (e *excerpt) String() string {
	var text strings.Builder
	text.WriteString(heading(e.file.Path))
	for _, line := range slices.Sorted(maps.Keys(e.shown)) {
		if line > 1 && !e.shown[line-1] {
			text.WriteString(ellipsis)
		}
		text.WriteString(e.numbered(line))
	}
	return text.String()
}

// String returns the code as it is sent.
func (b *Bundle) String() string {
	var text strings.Builder
	for _, e := range b.excerpts {
		text.WriteString(e.String())
	}
	return strings.TrimPrefix(text.String(), "\n") + b.routes
}

// find returns the excerpt that a model means by path: the exact one, or the
// only one that ends so.
func (b *Bundle) find(path string) *excerpt {
	path = strings.TrimPrefix(path, "./")
	if e := b.excerptOf(path); e != nil {
		return e
	}
	ending := slices.DeleteFunc(slices.Clone(b.excerpts), func(e *excerpt) bool { return !strings.HasSuffix(e.file.Path, "/"+path) })
	if len(ending) != 1 {
		return nil
	}
	return ending[0]
}
