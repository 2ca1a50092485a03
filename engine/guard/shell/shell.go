// Package shell tells what a shell command would do, without running it.
//
// It interprets the syntax tree abstractly. A state holds the working folder
// and the variables; where the outcome of a command decides what runs next, both
// states go on. The output of a few programs (echo, find, ls…) is worked out on
// demand, so that names can be followed through pipes, loops and substitutions.
// Any other output is reach.Unknown. What each program does with its arguments
// is in programs.yaml.
//
// The package only states facts; Rego decides on them.
package shell

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"prevent/engine/guard/reach"
)

// Past these limits the rest of a command is reported as not parsed.
const (
	maxScript   = 1 << 20 // bytes
	maxBrackets = 5000    // open at once, also in text that is only data
	maxNesting  = 200     // of statements, or of scripts within scripts
	maxSteps    = 100_000 // statements, counting each round of a loop
	maxRounds   = 8       // segments kept apart for one statement; later ones are merged
)

var (
	errTooLong = fmt.Errorf("it is longer than %d MB", maxScript>>20)
	errTooDeep = errors.New("it is too deeply nested, or loops too long, to follow")
)

// A Segment is one simple command, with its wrappers (sudo, env…) taken off.
type Segment struct {
	Text       string // its source
	Program    string // the base name; empty for a bare redirection or a loop's header
	Subcommand string // for programs that have them, such as git
	Args       []string
	Options    []Option // the arguments as the program would split them
	Operands   []string
	Wrappers   []string
	Env        map[string]string // what the command itself exports to it
	Dir        string

	Reads  []reach.Access
	Lists  []reach.Access // only the names are shown
	Writes []Write

	// Unparsed is why the text could not be read as shell, and Unfinished is set
	// if it stops in the middle.
	Unparsed   string
	Unfinished bool
	// Opaque is set when it runs code that only exists at run time.
	Opaque bool
}

// An Option is one flag, taken out of its cluster, with its value if it has one.
type Option struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	role  role
}

// A Write is a path that a segment creates, changes or removes.
type Write struct {
	reach.Access
	Removes bool // with all that is below it
	// Copies is set where a folder then takes its place.
	Copies bool
	// Content gives the new text of the file, if it can be known.
	Content func() (string, bool)
}

// Text returns what the file holds in the end, if that is known.
func (w Write) Text() (string, bool) {
	if w.Content == nil || w.Removes {
		return "", false
	}
	return w.Content()
}

// An Analyzer holds what a command is read against.
type Analyzer struct {
	Programs *Table
	Scope    *reach.Scope
	// Root is the work tree, against which git resolves some paths.
	Root string
	// Wrappers are further commands that run their arguments, each of one or more words.
	Wrappers []string
	// Lookup gives the variables that the command inherits.
	Lookup func(name string) (string, bool)
	// GitAlias, if set, gives an alias from git's configuration in a folder, or "".
	GitAlias func(dir, name string) string
}

// Segments lists what command would run if started in dir.
func (a Analyzer) Segments(command, dir string) []*Segment {
	w := &walker{
		Analyzer:  a,
		functions: map[string]*function{},
		files:     map[string]stream{},
		rounds:    map[round][]*Segment{},
		expanded:  map[syntax.Node]bool{},
		aliases:   map[string]string{},
	}
	start := &state{dir: dir}
	w.script(command, start, pipes{out: new([]stream)})
	w.uncalledFunctions()
	if w.steps > maxSteps {
		w.segments = append(w.segments, &Segment{Text: command, Dir: dir, Unparsed: errTooDeep.Error(), Unfinished: true})
	}
	return w.segments
}

type walker struct {
	Analyzer
	segments  []*Segment
	source    string // of the script being walked
	functions map[string]*function
	declared  []*function
	aliases   map[string]string // set earlier in the command: the shell's by name, and git's as alias.NAME
	files     map[string]stream // written earlier in the command, by resolved path
	rounds    map[round][]*Segment
	expanded  map[syntax.Node]bool // substitutions that the current expansion has run
	jumped    []*state             // states that left through break, continue or return
	depth     int
	steps     int
	globReads int
}

// script walks shell source. Statements before a syntax error count, because
// the shell would run them.
func (w *walker) script(source string, st *state, p pipes) flow {
	stmts, err := parse(source)
	outer := w.source
	w.source = source
	result := w.stmts(stmts, []*state{st}, p)
	w.source = outer
	if err != nil {
		w.segments = append(w.segments, &Segment{Text: source, Dir: st.dir, Unparsed: err.Error(), Unfinished: unclosed(err) || errors.Is(err, errTooLong) || errors.Is(err, errTooDeep)})
	}
	return result
}

// unclosed is true for an open quote or bracket, but not for the last ">" of a
// <placeholder>.
func unclosed(err error) bool {
	return syntax.IsIncomplete(err) && !strings.Contains(err.Error(), "must be followed by a word")
}

func parse(source string) ([]*syntax.Stmt, error) {
	if len(source) > maxScript {
		return nil, errTooLong
	}
	if bracketDepth(source) > maxBrackets {
		return nil, errTooDeep
	}
	var stmts []*syntax.Stmt
	var fault error
	// The sequence ends by itself at an error, and panics if it is left there.
	for stmt, err := range syntax.NewParser().StmtsSeq(strings.NewReader(source)) {
		if fault = cmp.Or(fault, err); fault == nil {
			stmts = append(stmts, stmt)
		}
	}
	return stmts, fault
}

// bracketDepth is checked before parsing, since a stack overflow cannot be recovered.
func bracketDepth(source string) (deepest int) {
	depth := 0
	for i := range len(source) {
		switch source[i] {
		case '(', '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ')', ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return deepest
}

func (w *walker) text(node syntax.Node) string {
	start, end := int(node.Pos().Offset()), int(node.End().Offset())
	if start > end || end > len(w.source) {
		return w.source
	}
	return w.source[start:end]
}

// A round identifies the segments that one statement gives in a loop.
type round struct{ text, program string }

// emit records a segment. A loop over thousands of files stays a few segments
// with all of the accesses.
func (w *walker) emit(seg *Segment) {
	if seg.Program == "" && len(seg.Reads)+len(seg.Lists)+len(seg.Writes) == 0 {
		return
	}
	key := round{seg.Text, seg.Program}
	if earlier := w.rounds[key]; len(earlier) == maxRounds && seg.Program != "git" {
		last := earlier[maxRounds-1]
		last.Reads = append(last.Reads, seg.Reads...)
		last.Lists = append(last.Lists, seg.Lists...)
		last.Writes = append(last.Writes, seg.Writes...)
		last.Opaque = last.Opaque || seg.Opaque
		return
	}
	w.rounds[key] = append(w.rounds[key], seg)
	w.segments = append(w.segments, seg)
}

// enter spends one step and one level of nesting. If it returns true, the
// caller must call leave.
func (w *walker) enter() bool {
	if w.steps++; w.depth >= maxNesting {
		w.steps = maxSteps + 1
	}
	if w.steps > maxSteps {
		return false
	}
	w.depth++
	return true
}

func (w *walker) leave() { w.depth-- }
