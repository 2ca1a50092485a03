package source

import (
	"fmt"
	"path"
	"strings"
	"time"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// The limits past which a file is not parsed.
const (
	MaxCodeSize = 8 << 20
	// MaxDepth bounds the syntax tree, so that any walk of it may recurse.
	MaxDepth = 2000
	// maxParseTime, for each megabyte begun, is the last resort against input that makes the parser backtrack.
	maxParseTime = 3 * time.Second
)

var (
	errTooDeep    = fmt.Errorf("nested deeper than the limit of %d", MaxDepth)
	errBacktracks = fmt.Errorf("parameter lists of async functions nested deeper than the limit of %d", maxOpenAsync)
)

type syntax struct {
	file *tsgo.Syntax
	err  error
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
	case len(f.Text) > MaxCodeSize:
		return syntax{err: fmt.Errorf("larger than the %d MB size limit for code", MaxCodeSize>>20)}
	}
	if err := checkNesting(f.Text); err != nil {
		return syntax{err: err}
	}
	limit := maxParseTime * time.Duration(1+len(f.Text)>>20)
	parsed := make(chan syntax, 1)
	inParser(func() { parsed <- f.runParser() })
	select {
	case result := <-parsed:
		return result
	case <-time.After(limit):
		return syntax{err: fmt.Errorf("not parsed within the time limit of %s", limit)}
	}
}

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
	extension := strings.ToLower(path.Ext(f.Path))
	file := tsgo.Parse(f.Text, !strings.HasSuffix(extension, "ts"))
	if file.Nodes > MaxDepth && deeperThan(file.Root, MaxDepth) {
		return syntax{err: errTooDeep}
	}
	for _, problem := range file.Problems {
		if !isLegalInSloppyMode(problem.Code) {
			message := strings.TrimSuffix(problem.Message, ".")
			return syntax{file: file, err: fmt.Errorf("syntax error at line %d: %s", f.Line(problem.Pos), message)}
		}
	}
	return syntax{file: file}
}

// isLegalInSloppyMode spares octal literals and escapes, which older JavaScript uses and the parser reads rightly.
func isLegalInSloppyMode(code int32) bool {
	return code == 1121 || code == 1487 || code == 1488 || code == 1489
}

func deeperThan(root *tsgo.Node, limit int) bool {
	depth := 0
	var visit func(*tsgo.Node) bool
	visit = func(node *tsgo.Node) bool {
		depth++
		tooDeep := depth > limit || node.ForEachChild(visit)
		depth--
		return tooDeep
	}
	return visit(root)
}
