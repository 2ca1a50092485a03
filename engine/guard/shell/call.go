package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"prevent/engine/guard/reach"
)

// A call is one statement being walked in one state.
type call struct {
	w   *walker
	st  *state
	seg *Segment
	pipes
}

func (c *call) at(name string) reach.Access { return reach.At(c.st.dir, name) }

// accesses resolves an operand. Several lines in one word come from a listing
// of which the command gets one, so each is an access.
func (c *call) accesses(name string, sweep *reach.Sweep, guess bool) []reach.Access {
	var all []reach.Access
	for line := range strings.SplitSeq(name, "\n") {
		if line != "" && line != "-" && len(line) <= maxPath {
			a := c.at(line)
			a.Sweep, a.Guess = sweep, guess
			all = append(all, a)
		}
	}
	return all
}

const maxPath = 4096

func (c *call) read(name string, sweep *reach.Sweep) {
	c.seg.Reads = append(c.seg.Reads, c.accesses(name, sweep, false)...)
}

func (c *call) listNames(name string, sweep *reach.Sweep) {
	c.seg.Lists = append(c.seg.Lists, c.accesses(name, sweep, false)...)
}

func (c *call) write(name string, removes bool) {
	for _, a := range c.accesses(name, nil, false) {
		c.seg.Writes = append(c.seg.Writes, Write{Access: a, Removes: removes, Content: func() (string, bool) {
			if c.w.files[a.Path] == nil {
				return "", false
			}
			written := c.w.files[a.Path]()
			return written.text, !written.partial && reach.Pinned(written.text)
		}})
		if c.w.files[a.Path] != nil {
			c.w.files[a.Path] = concat([]stream{c.w.files[a.Path], unknownStream})
		}
	}
}

// guess notes the words of a program that is not in the table: any may be a
// path, also behind a prefix as in --in=FILE, @FILE, FILE:ro or file://FILE.
func (c *call) guess(args ...string) {
	for _, arg := range args {
		candidates := []string{arg}
		if !strings.ContainsAny(arg, " \n") && (!strings.Contains(arg, "://") || strings.Contains(arg, "file://")) {
			parts := strings.FieldsFunc(strings.Replace(arg, "file://", "", 1), func(r rune) bool { return strings.ContainsRune("=@:,<", r) })
			// A bare word inside a larger one, as in type=content, is too often no path.
			candidates = append(candidates, slices.DeleteFunc(parts, func(part string) bool { return part == arg || !strings.ContainsAny(part, "/.") })...)
		}
		if len(arg) > 2 && arg[0] == '-' && arg[1] != '-' && strings.ContainsAny(arg, "/.") {
			candidates = append(candidates, arg[2:])
		}
		for _, name := range candidates {
			if !strings.HasPrefix(name, "-") && !strings.Contains(name, "://") && (!strings.Contains(name, "\n") || !strings.Contains(name, " ")) {
				c.seg.Reads = append(c.seg.Reads, c.accesses(name, &reach.Sweep{}, true)...)
			}
		}
	}
}

func (c *call) listGlobbed(x *expander) {
	for _, name := range x.globbed {
		c.listNames(name, nil)
	}
}

func (c *call) simple(cmd *syntax.CallExpr) flow {
	x := c.w.expander(c.st, c.pipes)
	var argv, certain []string
	for _, word := range cmd.Args {
		fields := x.fields(word)
		if argv = append(argv, fields...); !mayVanish(word, fields) {
			certain = append(certain, fields...)
		}
	}
	before := x.state()
	for _, assignment := range cmd.Assigns {
		x.assign(assignment, len(argv) > 0)
	}
	c.listGlobbed(x)
	if c.st = x.state(); len(argv) == 0 {
		return either(c.st)
	}
	if len(certain) < len(argv) && x.in == nil {
		c.withEmptyList(certain, "if the list is empty")
	}
	var result flow
	if f := c.w.functions[argv[0]]; f != nil && !f.running {
		result = c.w.invoke(f, argv[1:], c.st, c.pipes)
	} else if value, ok := c.w.aliases[argv[0]]; ok {
		delete(c.w.aliases, argv[0]) // an alias is not expanded within itself
		c.runScript(value+` "$@"`, c.st.child(argv[1:]))
		c.w.aliases[argv[0]], result = value, either(c.st)
	} else {
		result = c.run(argv)
	}
	if len(cmd.Assigns) == 0 {
		return result
	}
	return flow{restore(result.ok, before, cmd.Assigns), restore(result.failed, before, cmd.Assigns)}
}

// mayVanish is true for an unquoted list of names found outside the watched
// folders, of which there may be none.
func mayVanish(word *syntax.Word, fields []string) bool {
	switch word.Parts[0].(type) {
	case *syntax.CmdSubst, *syntax.ParamExp:
		return len(word.Parts) == 1 && slices.ContainsFunc(fields, func(field string) bool { return path.Base(field) == reach.Other })
	}
	return false
}

// restore ends the assignments that held for one command.
func restore(states []*state, before *state, assigns []*syntax.Assign) []*state {
	restored := make([]*state, len(states))
	for i, st := range states {
		for _, a := range assigns {
			old, had := before.vars[a.Name.Value]
			st = st.with(a.Name.Value, old)
			if st.vars[a.Name.Value] = old; !had {
				delete(st.vars, a.Name.Value)
			}
		}
		restored[i] = st
	}
	return restored
}

// run walks one command line whose words are expanded.
func (c *call) run(argv []string) flow {
	if len(argv) == 0 || !c.w.enter() {
		return either(c.st)
	}
	defer c.w.leave()

	name := strings.TrimSuffix(path.Base(strings.ReplaceAll(argv[0], `\`, "/")), ".exe")
	if len(c.seg.Wrappers) > 0 { // a package runner takes NAME@VERSION
		name, _, _ = strings.Cut(name, "@")
	}
	args := argv[1:]
	c.seg.Program, c.seg.Args, c.seg.Dir, c.seg.Env = name, args, c.st.dir, c.st.exported()
	c.seg.Subcommand, c.seg.Options, c.seg.Operands = "", nil, nil

	if result, handled := c.builtin(name, args); handled {
		return result
	}
	if inner, ok := c.unwrapNamed(append([]string{name}, args...)); ok {
		return c.wrapped(inner)
	}
	if strings.Contains(argv[0], "/") && c.written(argv[0]) != nil {
		c.runFile(c.written(argv[0])().text, args)
		return either(c.st)
	}
	if strings.Contains(argv[0], "/") {
		c.guess(argv[0])
	}
	c.seg.Opaque = c.seg.Opaque || strings.Contains(name, reach.Unknown)
	return c.program(name, c.w.Programs.find(name), args)
}

// spawn walks a command that this one starts, as a segment of its own.
func (c *call) spawn(st *state, argv []string) {
	child := &call{w: c.w, st: st, pipes: pipes{out: c.out}, seg: &Segment{Text: c.seg.Text, Dir: st.dir}}
	child.seg.Wrappers = append(slices.Clone(c.seg.Wrappers), c.seg.Program)
	child.run(argv)
	c.w.emit(child.seg)
}

// withEmptyList walks a command as it runs when a list of names turns out to be
// empty: a search then takes the whole working folder.
func (c *call) withEmptyList(argv []string, note string) {
	if len(argv) == 0 || c.w.Scope.Empty() || argv[0] != "git" && !c.w.Programs.Sweeper(path.Base(argv[0])) {
		return
	}
	variant := &call{w: c.w, st: c.st, pipes: pipes{out: new([]stream)}, seg: &Segment{Text: c.seg.Text + " # " + note}}
	variant.run(argv)
	c.w.emit(&Segment{Text: variant.seg.Text, Program: variant.seg.Program, Dir: c.st.dir, Reads: variant.seg.Reads})
}

// wrapped goes on with the command that a wrapper runs. Only the shell's own
// wrappers let a cd inside them last.
func (c *call) wrapped(argv []string) flow {
	wrapper, outer := c.seg.Program, c.st
	for ; len(argv) > 0; argv = argv[1:] {
		if name, value, ok := cutAssignment(argv[0]); ok {
			c.st = c.st.with(name, exportedVar(value))
		} else if argv[0] != "-" && argv[0] != "--" {
			break
		}
	}
	if len(argv) == 0 {
		c.print(unknownStream)
		return either(outer)
	}
	c.seg.Wrappers = append(c.seg.Wrappers, wrapper)
	if result := c.run(argv); wrapper == "builtin" || wrapper == "command" {
		return result
	}
	return either(outer)
}

// unwrapNamed takes off a wrapper that the policy names. Its options are not
// known, so the command is taken to start at the first program in the table.
func (c *call) unwrapNamed(argv []string) (inner []string, ok bool) {
	for _, wrapper := range c.w.Wrappers {
		prefix := strings.Fields(wrapper)
		if len(prefix) == 0 || len(argv) <= len(prefix) || path.Base(prefix[0]) != argv[0] || !slices.Equal(argv[1:len(prefix)], prefix[1:]) {
			continue
		}
		rest := argv[len(prefix):]
		start := slices.IndexFunc(rest, func(arg string) bool { return c.w.Programs.find(path.Base(arg)) != nil })
		if start < 0 {
			start = max(0, slices.IndexFunc(rest, func(arg string) bool { return !strings.HasPrefix(arg, "-") }))
		}
		c.guess(rest[:start]...)
		if start == len(rest)-1 && strings.Contains(rest[start], " ") {
			return []string{"sh", "-c", rest[start]}, true
		}
		return rest[start:], true
	}
	return nil, false
}
