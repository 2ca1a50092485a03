package shell

import (
	"os"
	"slices"
	"strings"
	"sync"

	"prevent/engine/guard/reach"
)

// maxListFile is the largest file that is read for the names it may hold.
const maxListFile = 64 << 10

// output is what a command prints, as far as it bears on the watched folders.
type output struct {
	text string
	// partial is set when only some of the lines are really printed, as after head.
	partial bool
	// elsewhere is set when each line names a file that is not watched.
	elsewhere bool
}

// A stream works out an output when something consumes it. Most never are.
type stream func() output

func known(text string) stream { return func() output { return output{text: text} } }

func unknownStream() output { return output{text: reach.Unknown + "\n"} }

func linesOf(lines []string) output {
	if len(lines) == 0 {
		return output{}
	}
	return output{text: strings.Join(lines, "\n") + "\n"}
}

func (o output) lines() []string {
	return strings.FieldsFunc(o.text, func(r rune) bool { return r == '\n' || r == 0 })
}

// asWords is the output as a substitution gives it. One line out of several
// cannot be spliced into a word.
func (o output) asWords() string {
	if o.partial && len(o.lines()) > 1 {
		if o.elsewhere {
			return reach.Other + "\n"
		}
		return o.blurred()
	}
	return o.text
}

// blurred stands for any rewriting of the output.
func (o output) blurred() string {
	elsewhere := func(line string) bool {
		return strings.Contains(line, reach.Other) && !strings.Contains(line, reach.Unknown)
	}
	if lines := o.lines(); len(lines) > 0 && !slices.ContainsFunc(lines, func(line string) bool { return !elsewhere(line) }) {
		return reach.Other + "\n"
	}
	return reach.Unknown + "\n"
}

func concat(streams []stream) stream {
	return sync.OnceValue(func() (all output) {
		if len(streams) == 1 {
			return streams[0]()
		}
		var text strings.Builder
		for _, s := range streams {
			part := s()
			if text.WriteString(part.text); text.Len() > 16*maxValue {
				return unknownStream()
			}
			all.partial = all.partial || part.partial
		}
		all.text = text.String()
		return all
	})
}

// oneOf joins the outputs of branches that exclude each other.
func oneOf(streams []stream) stream {
	return sync.OnceValue(func() output {
		printing := slices.DeleteFunc(slices.Clone(streams), func(s stream) bool { return s().text == "" })
		all := concat(printing)()
		all.partial = all.partial || len(printing) > 1
		return all
	})
}

func (c *call) input() stream {
	if c.in == nil {
		return known("")
	}
	return c.in
}

// written returns what the command itself has put in a file, or nil.
func (c *call) written(name string) stream {
	if name == "-" || name == "/dev/stdin" {
		return c.input()
	}
	return c.w.files[c.at(name).Path]
}

// contents is the text of a file, in case it is used as a list of names.
func (c *call) contents(name string) stream {
	if s := c.written(name); s != nil {
		return s
	}
	file := c.at(name)
	if file.Path != "/dev/null" && (c.w.Scope.Empty() || isMissing(file)) {
		return unknownStream
	}
	return c.existing(file.Path)
}

// existing is what a file holds before the command adds to it.
func (c *call) existing(path string) stream {
	if s := c.w.files[path]; s != nil {
		return s
	}
	return sync.OnceValue(func() output {
		info, err := os.Stat(path)
		if path == "/dev/null" || os.IsNotExist(err) && reach.Pinned(path) {
			return output{}
		}
		if err != nil || !info.Mode().IsRegular() || info.Size() > maxListFile {
			return unknownStream()
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return unknownStream()
		}
		return output{text: string(data)}
	})
}
