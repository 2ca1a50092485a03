package shell

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"prevent/engine/guard/reach"
)

const (
	maxGlobReads = 20_000  // folders that the globs of one command may read
	maxValue     = 1 << 20 // bytes in one expanded word
)

var errGlobLimit = errors.New("a glob reads too many folders")

// An expander turns words into text in one state, and walks the commands that
// they substitute.
type expander struct {
	w   *walker
	env environ
	in  stream
	// globbed are the names that wildcards matched, which the shell thereby lists.
	globbed []string
}

func (w *walker) expander(st *state, p pipes) *expander {
	return &expander{w: w, env: environ{st: st, lookup: w.Lookup}, in: p.in}
}

func (x *expander) state() *state { return x.env.st }

// fields expands words as the arguments of a command.
func (x *expander) fields(words ...*syntax.Word) []string {
	var all []string
	for _, word := range words {
		reads := x.w.globReads
		var fields []string
		if !x.try(word, func(cfg *expand.Config) (err error) { fields, err = expand.Fields(cfg, word); return err }) {
			fields = []string{reach.Unknown}
		} else if x.w.globReads > reads {
			x.globbed = append(x.globbed, fields...)
		}
		for _, field := range fields {
			all = append(all, bounded(field))
		}
	}
	return all
}

func (x *expander) literal(word *syntax.Word) string { return x.single(word, expand.Literal) }

func (x *expander) single(word *syntax.Word, how func(*expand.Config, *syntax.Word) (string, error)) (text string) {
	if word != nil && !x.try(word, func(cfg *expand.Config) (err error) { text, err = how(cfg, word); return err }) {
		return reach.Unknown
	}
	return bounded(text)
}

// bounded stops a value that doubles in a loop.
func bounded(text string) string {
	if len(text) > maxValue {
		return reach.Unknown
	}
	return text
}

// try runs one expansion. Substitutions that it passed over, as in the unused
// half of ${a:-$(b)}, are walked all the same.
func (x *expander) try(word *syntax.Word, run func(*expand.Config) error) (ok bool) {
	x.env.defaulted = nil
	for node := range outermost(word) {
		delete(x.w.expanded, node)
	}
	syntax.Walk(word, func(node syntax.Node) bool {
		if param, ok := node.(*syntax.ParamExp); ok && param.Param != nil && param.Exp != nil && givesDefault(param.Exp.Op) {
			x.env.defaulted = append(x.env.defaulted, param.Param.Value)
		}
		return !isSubstitution(node)
	})
	defer func() {
		if recover() != nil { // the library panics on forms that it does not implement
			ok = false
		}
		for node := range outermost(word) {
			if !x.w.expanded[node] {
				x.substitute(node)
			}
		}
	}()
	return run(x.config(word)) == nil
}

func givesDefault(op syntax.ParExpOperator) bool {
	return slices.Contains([]syntax.ParExpOperator{syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull}, op)
}

func isSubstitution(node syntax.Node) bool {
	switch node.(type) {
	case *syntax.CmdSubst, *syntax.ProcSubst:
		return true
	}
	return false
}

// outermost yields the substitutions in root that are not inside another.
func outermost(root syntax.Node) func(yield func(syntax.Node) bool) {
	return func(yield func(syntax.Node) bool) {
		more := true
		syntax.Walk(root, func(node syntax.Node) bool {
			if more && isSubstitution(node) {
				more = yield(node)
				return false
			}
			return more
		})
	}
}

// substitutions walks the commands inside a node whose value does not matter.
func (x *expander) substitutions(root syntax.Node) {
	for node := range outermost(root) {
		x.substitute(node)
	}
}

func (x *expander) substitute(node syntax.Node) stream {
	p := pipes{in: x.in, out: new([]stream)}
	switch node := node.(type) {
	case *syntax.CmdSubst:
		x.w.subshell(node.Stmts, x.state(), p)
	case *syntax.ProcSubst:
		if node.Op == syntax.CmdOut {
			p.in = unknownStream
		}
		x.w.subshell(node.Stmts, x.state(), p)
	}
	x.w.expanded[node] = true
	return concat(*p.out)
}

func (x *expander) config(word *syntax.Word) *expand.Config {
	deep := !x.w.Scope.Empty() && strings.Contains(x.w.text(word), "**")
	return &expand.Config{
		Env:        &x.env,
		GlobStar:   deep, // as in zsh, which agents use on macOS
		ExtGlob:    true,
		DotGlob:    x.state().vars[shoptPrefix+"dotglob"].Set,
		NoCaseGlob: x.state().vars[shoptPrefix+"nocaseglob"].Set,
		ReadDir2:   func(dir string) ([]fs.DirEntry, error) { return x.w.readForGlob(dir, deep) },
		CmdSubst: func(out io.Writer, node *syntax.CmdSubst) error {
			_, err := io.WriteString(out, x.substitute(node)().asWords())
			return err
		},
		ProcSubst: func(node *syntax.ProcSubst) (string, error) {
			output := x.substitute(node)
			name := fmt.Sprintf("/dev/fd/%d", 1000+len(x.w.files))
			x.w.files[reach.Resolve(name)] = output
			return name, nil
		},
	}
}

func (w *walker) readForGlob(dir string, deep bool) ([]fs.DirEntry, error) {
	if w.globReads++; w.globReads > maxGlobReads {
		return nil, errGlobLimit
	}
	if deep && filepath.Base(dir) == "node_modules" {
		return nil, nil
	}
	return os.ReadDir(dir)
}

// assign applies NAME=value in all its forms.
func (x *expander) assign(a *syntax.Assign, export bool) {
	if a.Name == nil {
		x.assignExpanded(x.fields(a.Value), export)
		return
	}
	old := x.state().vars[a.Name.Value]
	v := old
	switch {
	case a.Naked:
	case a.Index != nil:
		x.substitutions(a)
		v = listVar([]string{reach.Unknown})
	case a.Array != nil:
		var items []string
		if a.Append {
			items = slices.Clone(old.List)
		}
		for _, item := range a.Array.Elems {
			if item.Value != nil {
				items = append(items, x.fields(item.Value)...)
			}
		}
		v = listVar(items)
	case a.Append:
		v = stringVar(bounded(old.String() + x.literal(a.Value)))
	default:
		v = stringVar(x.literal(a.Value))
	}
	if a.Naked && !old.Declared() {
		return // it keeps whatever it inherits
	}
	v.Exported = export
	x.env.st = x.state().with(a.Name.Value, v)
}

// assignExpanded handles `export "A=b"` and `export $(cat .env)`.
func (x *expander) assignExpanded(fields []string, export bool) {
	for _, field := range fields {
		if name, value, ok := cutAssignment(field); ok {
			v := stringVar(value)
			v.Exported = export
			x.env.st = x.state().with(name, v)
		}
	}
}

func cutAssignment(word string) (name, value string, ok bool) {
	name, value, ok = strings.Cut(word, "=")
	return name, value, ok && syntax.ValidName(name)
}
