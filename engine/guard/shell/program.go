package shell

import (
	"path"
	"slices"
	"strings"

	"prevent/engine/guard/reach"
)

// program applies a row of the table to the arguments. p is nil for a program
// that the table does not know.
func (c *call) program(name string, p *Program, args []string) flow {
	outer := c.st
	if p == nil {
		parsed := new(Program).parse(args)
		c.seg.Options, c.seg.Operands = append(c.seg.Options, parsed.options...), parsed.operands
		c.guess(args...)
		c.print(unknownStream)
		c.guessWrapped(args)
		return either(outer)
	}
	if c.ownSyntax(name, p, args) {
		return either(outer)
	}
	if name == "tar" && len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		args = append([]string{"-" + args[0]}, args[1:]...)
	}
	a := p.parse(args)
	c.seg.Options, c.seg.Operands = append(c.seg.Options, a.options...), a.operands
	c.applyOptions(p, a)

	leading, rest := a.split(p)
	runs := p.Default == fallbackCommand && len(rest) > 0 && !a.has(roleCode)
	switch {
	case runs && c.w.Programs.row(name+" "+rest[0]) != nil:
		c.subcommand(name, a)
	case runs && c.w.Programs.row(rest[0]) != nil:
		c.wrapped(rest)
	case a.has(roleQuiet) && p.Operands != usePathspec:
		c.print(known(reach.Other + "\n"))
	case p.Operands == useCommand && !a.has(roleShell):
		if result := c.wrapped(rest); name == "builtin" || name == "command" {
			return result
		}
	case p.Operands == useSubcommand:
		c.subcommand(name, a)
	case p.Operands == usePathspec:
		c.gitPaths(p, a)
	case slices.Contains([]use{useCommand, useWords, useShell, useScript}, p.Operands):
		c.interpret(p, a)
	default:
		if p.Opens.Regexp != nil && slices.ContainsFunc(leading, p.Opens.MatchString) {
			c.scanCode(strings.Join(leading, "\n"))
		}
		c.print(c.printed(name, p, a, args, c.operands(p, a, leading, rest)))
	}
	return either(outer)
}

// guessWrapped takes an unknown program for a wrapper if a shell or a search,
// with options, stands among its arguments: `mytool bash -c …`.
func (c *call) guessWrapped(args []string) {
	for i := 0; i+2 < len(args) && i < 8 && !c.w.Scope.Empty(); i++ {
		if !strings.HasPrefix(args[i+1], "-") {
			continue
		}
		if p := c.w.Programs.find(args[i]); p != nil && (p.Operands == useShell || p.Operands == useRead && p.Default != "") {
			c.spawn(c.st, args[i:])
			return
		}
	}
}

// ownSyntax walks the programs whose arguments are a language of their own.
func (c *call) ownSyntax(name string, p *Program, args []string) bool {
	switch name {
	case "find", "gfind":
		c.find(args)
	case "fd", "fdfind":
		c.fd(p, args)
	case "xargs", "parallel":
		c.xargs(p, args)
	case "dd":
		for _, arg := range args {
			if file, ok := strings.CutPrefix(arg, "if="); ok {
				c.read(file, nil)
			} else if file, ok := strings.CutPrefix(arg, "of="); ok {
				c.write(file, false)
			}
		}
		c.print(unknownStream)
	default:
		return false
	}
	return true
}

// applyOptions notes the files that options name.
func (c *call) applyOptions(p *Program, a arguments) {
	for _, o := range a.options {
		switch o.role {
		case roleChdir:
			c.st = c.st.in(c.at(o.Value).Path)
			c.seg.Dir = c.st.dir
		case roleRead, roleScript, roleFrom:
			c.read(o.Value, nil)
		case roleWrite:
			c.write(o.Value, false)
		case "":
			if p.Operands != useData && strings.ContainsAny(o.Value, "/.") {
				c.guess(o.Value)
			}
		}
	}
}

func (c *call) subcommand(name string, a arguments) {
	if len(a.operands) == 0 {
		c.print(unknownStream)
		return
	}
	sub, args := a.operands[0], a.operands[1:]
	if name == "git" && c.gitAlias(a) {
		return
	}
	c.seg.Subcommand = strings.TrimSpace(c.seg.Subcommand + " " + sub)
	p := c.w.Programs.row(name + " " + sub)
	if p == nil && name != "git" && strings.Contains(sub, "/") {
		c.guess(sub)
	}
	c.program(name+" "+sub, p, args)
}

// operands notes what the program does to its paths, and returns those that it
// reads or lists.
func (c *call) operands(p *Program, a arguments, leading, paths []string) []reach.Access {
	for _, list := range a.values(roleFrom) {
		paths = append(slices.Clone(paths), c.contents(list)().lines()...)
	}
	// An unknown word in the pattern's place may as well be -r.
	recursive := a.has(roleRecurse, roleFollow) && (p.Options[roleRecurse] != nil) || a.namedValue("recurse") ||
		p.Options[roleRecurse] != nil && slices.Contains(leading, reach.Unknown) && len(paths) > 1
	sweeps := recursive || p.Sweeps != ""
	if len(paths) == 0 && sweeps && (p.Default == fallbackHere || p.Default == fallbackInput && (c.in == nil || a.has(roleList))) {
		paths = []string{"."}
	}
	sweep := func(root string) *reach.Sweep {
		if !sweeps {
			return nil
		}
		return c.sweep(p, a, root, recursive)
	}

	how := p.Operands
	switch {
	case a.has(roleList):
		how = useList
	case a.has(roleEdit) && how == useGuess:
		c.guess(paths...)
		how = useWrite
	case a.has(roleEdit):
		how = useEdit
	}
	reads, lists := len(c.seg.Reads), len(c.seg.Lists)
	switch how {
	case useGuess:
		c.guess(paths...)
	case useCopy, useMove:
		c.transfer(a, paths, sweep, how == useMove)
	case usePatch:
		c.patch(a, paths)
	default:
		for _, name := range paths {
			c.operand(how, name, sweep(name))
		}
	}
	return slices.Concat(c.seg.Reads[reads:], c.seg.Lists[lists:])
}

// namedValue finds grep's spelled-out -d recurse.
func (a arguments) namedValue(value string) bool {
	return slices.ContainsFunc(a.options, func(o Option) bool {
		return (o.Name == "-d" || o.Name == "--directories") && o.Value == value
	})
}

func (c *call) operand(how use, name string, sweep *reach.Sweep) {
	switch how {
	case useRead:
		c.read(name, sweep)
	case useList:
		c.listNames(name, sweep)
	case useEdit:
		c.read(name, sweep)
		c.write(name, false)
	case useWrite:
		c.write(name, sweep != nil)
		if c.seg.Program == "tee" {
			path, text := c.at(name).Path, c.input()
			if slices.ContainsFunc(c.seg.Options, func(o Option) bool { return o.Name == "-a" || o.Name == "--append" }) {
				text = concat([]stream{c.existing(path), text})
			}
			c.w.files[path] = text
		}
	case useRemove:
		c.write(name, true)
	}
}

// transfer is cp, mv and ln. Each counts as reading its sources, since the new
// name would be outside the seal.
func (c *call) transfer(a arguments, paths []string, sweep func(string) *reach.Sweep, moves bool) {
	sources, into := paths, "."
	if dirs := a.values(roleInto); len(dirs) > 0 {
		into = dirs[0]
	} else if len(paths) > 1 {
		sources, into = paths[:len(paths)-1], paths[len(paths)-1]
	}
	for _, source := range sources {
		c.read(source, sweep(source))
		if moves {
			c.write(source, true)
		}
		target := into
		if reach.IsDir(c.at(into).Path) {
			target = into + "/" + path.Base(source)
		}
		if c.seg.Program == "ln" && !path.IsAbs(source) {
			c.read(path.Dir(target)+"/"+source, sweep(source)) // a link is read from its own folder
		}
		first := len(c.seg.Writes)
		c.write(target, reach.IsDir(c.at(source).Path))
		for i := first; i < len(c.seg.Writes); i++ {
			c.seg.Writes[i].Copies = true
		}
	}
}

// patch notes the files that a diff changes.
func (c *call) patch(a arguments, paths []string) {
	texts := []stream{c.input()}
	for _, name := range append(a.values(roleRead), paths...) {
		c.read(name, nil)
		texts = append(texts, c.contents(name))
	}
	if c.seg.Program == "apply_patch" || c.seg.Program == "applypatch" {
		texts = append(texts, known("\n"+strings.Join(paths, "\n")))
	}
	for _, line := range concat(texts)().lines() {
		for _, prefix := range []string{"+++ b/", "--- a/", "+++ ", "*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "} {
			if name, ok := strings.CutPrefix(line, prefix); ok {
				name, _, _ = strings.Cut(name, "\t")
				c.write(strings.TrimSpace(name), false)
				break
			}
		}
	}
}
