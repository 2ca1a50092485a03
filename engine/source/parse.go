package source

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source/markup"
)

// The limits past which a file is not parsed.
const (
	maxCodeSize = 8 << 20
	// maxTreeDepth and maxChain bound the syntax tree, so that any walk of it may recurse.
	maxTreeDepth = 2000
	maxChain     = 10_000
	// maxParseTime ends a parse that would never end. The parser cannot count its steps, so
	// this is far beyond what the largest file takes on a busy machine.
	maxParseTime = time.Minute
)

var (
	errTooDeep    = fmt.Errorf("nested deeper than the limit of %d", maxTreeDepth)
	errLongChain  = fmt.Errorf("a chain of operators, calls or branches longer than the limit of %d", maxChain)
	errBacktracks = fmt.Errorf("parameter lists of async functions nested deeper than the limit of %d", maxOpenAsync)
)

type syntax struct {
	file   *tsgo.Syntax
	unread string
	err    error
}

// Root returns the syntax tree. It is nil for a file that is not code or is past a limit.
func (f *File) Root() *tsgo.Node {
	if file := f.syntax().file; file != nil {
		return file.Root
	}
	return nil
}

// Spells reports whether the file's syntax has an identifier of this name.
func (f *File) Spells(name string) bool {
	file := f.syntax().file
	return file != nil && file.Identifiers[name] != ""
}

// SyntaxError says why Root is nil or incomplete for a file of code. After a
// mere syntax error, Root still holds all that parsed.
func (f *File) SyntaxError() error { return f.syntax().err }

func (f *File) parse() syntax {
	switch {
	case !f.IsCode():
		return syntax{}
	case len(f.Text) > maxCodeSize:
		return syntax{err: fmt.Errorf("larger than the %d MB size limit for code", maxCodeSize>>20)}
	}
	parsed := make(chan syntax, 1)
	inParser(func() { parsed <- f.runParser() })
	select {
	case result := <-parsed:
		return result
	case <-time.After(maxParseTime):
		timedOut.Store(true)
		return syntax{err: fmt.Errorf("not parsed within the time limit of %s", maxParseTime)}
	}
}

var timedOut atomic.Bool

// HasTimedOut reports whether this process has given up a parse, which another may well finish.
func HasTimedOut() bool { return timedOut.Load() }

var idleParsers = make(chan func())

// inParser runs work in a goroutine that can be abandoned. The goroutines are
// kept, because growing a new stack for each file costs a fifth of its parse.
func inParser(work func()) {
	select {
	case idleParsers <- work:
	default:
		go func() {
			for ; ; work = <-idleParsers {
				work()
			}
		}()
	}
}

func (f *File) runParser() (result syntax) {
	defer func() {
		if fault := recover(); fault != nil {
			result = syntax{err: fmt.Errorf("the parser failed: %v", fault)}
		}
	}()
	if dialect := markup.DialectOf(f.Path); dialect != markup.None {
		component, err := markup.Parse(f.Text, dialect, parseCode)
		result = syntax{component.Syntax, component.Unread, err}
	} else {
		result.file, result.err = parseCode(f.Text, !strings.HasSuffix(strings.ToLower(path.Ext(f.Path)), "ts"))
	}
	if result.file != nil && len(result.file.Problems) > 0 {
		first := result.file.Problems[0]
		result.err = fmt.Errorf("syntax error at line %d: %s", f.Line(first.Pos), strings.TrimSuffix(first.Message, "."))
	}
	return result
}

// parseCode parses within the limits of nesting.
func parseCode(code string, jsx bool) (*tsgo.Syntax, error) {
	if err := checkNesting(code); err != nil {
		return nil, err
	}
	file := tsgo.Parse(code, jsx)
	if file.Nodes > maxTreeDepth {
		if err := checkDepth(file.Root, 1, 0); err != nil {
			return nil, err
		}
	}
	file.Problems = slices.DeleteFunc(file.Problems, isLegalInSloppyMode)
	return file, nil
}

// isLegalInSloppyMode spares octal literals and escapes, which older JavaScript uses and the parser reads rightly.
func isLegalInSloppyMode(problem tsgo.Problem) bool {
	return slices.Contains([]int32{1121, 1487, 1488, 1489}, problem.Code)
}
