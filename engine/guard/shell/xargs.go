package shell

import (
	"path"
	"slices"
	"strings"

	"prevent/engine/guard/reach"
)

// xargs walks xargs and GNU parallel, which append their input to a command.
func (c *call) xargs(p *Program, args []string) {
	a := p.parse(args)
	c.seg.Options, c.seg.Operands = a.options, a.operands
	c.applyOptions(p, a)
	argv, input := a.operands, c.input()
	if lists := a.values(roleFrom); len(lists) > 0 {
		input = c.contents(lists[0])
	}
	if i := slices.Index(argv, ":::"); i >= 0 {
		argv, input = argv[:i], known(strings.Join(argv[i+1:], "\n"))
	}
	if len(argv) == 0 {
		c.print(input)
		return
	}
	mark := ""
	if marks := a.values(roleText); len(marks) > 0 {
		mark = marks[0]
	} else if a.named("-i", "--replace") || c.seg.Program == "parallel" && strings.Contains(strings.Join(argv, " "), "{}") {
		mark = "{}"
	}
	if c.seg.Program == "parallel" {
		if mark == "" {
			argv, mark = append(slices.Clone(argv), "{}"), "{}"
		}
		argv = []string{"sh", "-c", strings.Join(argv, " ")}
	}
	items := xargsItems(input(), a)
	switch {
	case mark != "":
		c.runOnEach(argv, mark, items, false)
	case a.named("-n", "-L", "--max-args", "--max-lines") && len(items) > 0:
		c.runOnEach(append(slices.Clone(argv), reach.Other+"{}"), reach.Other+"{}", items, false)
		c.spawn(c.st, slices.Concat(argv, items))
	case len(items) == 0:
		c.spawn(c.st, append(slices.Clone(argv), "/"+reach.Other))
	default:
		c.spawn(c.st, slices.Concat(argv, items))
	}
	if mark == "" && !a.named("-r", "--no-run-if-empty") {
		c.withEmptyList(argv, "if its input is empty, which xargs -r prevents")
	}
}

// xargsItems gives each line, and also its words if it has several: which of
// the two xargs takes depends on options and quotes.
func xargsItems(input output, a arguments) (items []string) {
	for _, o := range a.options {
		if (o.Name == "-d" || o.Name == "--delimiter") && len(o.Value) == 1 {
			input.text = strings.ReplaceAll(input.text, o.Value, "\n")
		}
	}
	for _, line := range input.lines() {
		line = strings.TrimSpace(line)
		bare := strings.NewReplacer(`"`, "", "'", "", `\`, "").Replace(line)
		items = append(items, strings.Fields(bare)...)
		if strings.ContainsAny(line, " \t") {
			items = append(items, bare)
		}
		if bare != line {
			items = append(items, line)
		}
	}
	return items
}

// fd is find with a regular expression for its first operand.
func (c *call) fd(p *Program, args []string) {
	var argv []string
	if i := slices.IndexFunc(args, func(arg string) bool { return slices.Contains([]string{"-x", "--exec", "-X", "--exec-batch"}, arg) }); i >= 0 {
		args, argv = args[:i], slices.Clone(args[i+1:])
		if !strings.Contains(strings.Join(argv, " "), "{}") {
			argv = append(argv, "{}")
		}
	}
	a := p.parse(args)
	c.seg.Options, c.seg.Operands = a.options, a.operands
	c.applyOptions(p, a)
	leading, roots := a.split(p)
	if len(roots) == 0 {
		roots = []string{"."}
	}
	wanted := fdFilter(a, leading)
	var listed []reach.Access
	for _, root := range roots {
		access := c.at(root)
		access.Sweep = c.sweep(p, a, root, true)
		keep := access.Sweep.Keep
		access.Sweep.Keep = func(e reach.Entry) bool { return e.Rel != "" && wanted(path.Base(e.Rel)) && (keep == nil || keep(e)) }
		listed = append(listed, access)
	}
	c.seg.Lists = append(c.seg.Lists, listed...)
	if argv == nil {
		c.print(func() output { return c.w.listing(listed, false) })
		return
	}
	c.runOnEach(argv, "{}", c.w.listing(listed, false).lines(), false)
}

func fdFilter(a arguments, patterns []string) func(name string) bool {
	match := matcher(undecided)
	switch {
	case len(patterns) == 0 || a.named("-p", "--full-path", "-F", "--fixed-strings"):
	case a.named("-g", "--glob"):
		glob := gitignore(patterns[0], true)
		match = func(name string) truth { return glob(name, false) }
	default:
		match = regexpMatcher("(?i)" + patterns[0])
	}
	return func(name string) bool {
		hasExtension := !a.named("-e", "--extension") || slices.ContainsFunc(a.options, func(o Option) bool {
			return (o.Name == "-e" || o.Name == "--extension") && (!reach.Pinned(o.Value) || strings.HasSuffix(strings.ToLower(name), strings.ToLower(o.Value)))
		})
		return hasExtension && match(name) != no
	}
}
