package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"

	"prevent/engine/guard/reach"
)

// shoptPrefix stores shell options among the variables, under names that no
// variable can have.
const shoptPrefix = "shopt "

// builtin walks the commands that change the shell itself.
func (c *call) builtin(name string, args []string) (result flow, handled bool) {
	operands := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return len(arg) > 1 && arg[0] == '-' })
	switch name {
	case "cd":
		return c.cd(operands, slices.Contains(args, "-P")), true
	case "pushd":
		return c.pushd(operands), true
	case "popd":
		return c.popd(), true
	case "exit":
		return flow{}, true
	case "break", "continue", "return":
		c.w.jumped = union(c.w.jumped, []*state{c.st})
		return flow{}, true
	case "eval":
		return c.runScript(strings.Join(args, " "), c.st), true
	case "source", ".":
		return c.source(operands), true
	case "read":
		return c.readLine(args), true
	case "mapfile", "readarray":
		operands = append([]string{"MAPFILE"}, operands...)
		return either(c.st.with(operands[len(operands)-1], listVar(c.input()().lines()))), true
	case "set", "shift", "unset", "shopt":
		return either(configure(c.st, name, args, operands)), true
	case "alias":
		for _, operand := range operands {
			if alias, value, ok := strings.Cut(operand, "="); ok {
				c.w.aliases[alias] = value
			}
		}
	case "printf":
		if len(args) > 2 && args[0] == "-v" {
			return either(c.st.with(args[1], stringVar(printf(args[2:])))), true
		}
	}
	return flow{}, false
}

func (c *call) cd(operands []string, physical bool) flow {
	env := environ{st: c.st, lookup: c.w.Lookup}
	target := env.Get("HOME").String()
	if len(operands) > 0 {
		target = operands[0]
	}
	if target == "-" {
		target = env.Get("OLDPWD").String()
	}
	full := reach.Join(c.st.dir, target)
	dir := path.Clean(full)
	if physical || !reach.IsDir(dir) {
		dir = reach.Resolve(full)
	}
	moved := []*state{c.st.in(dir)}
	if search := c.st.vars["CDPATH"]; search.Set {
		return either(append(moved, c.st.in(reach.Unknown+"/"+target))...)
	}
	if reach.IsDir(dir) && reach.IsDir(full) && len(operands) < 2 {
		return flow{ok: moved}
	}
	return flow{ok: moved, failed: []*state{c.st}} // the command may make the folder first
}

func (c *call) pushd(operands []string) flow {
	if len(operands) == 0 || strings.HasPrefix(operands[0], "+") {
		operands = []string{reach.Unknown}
	}
	result := c.cd(operands, false)
	for _, st := range result.ok {
		st.pushed = append(slices.Clone(c.st.pushed), c.st.dir)
	}
	return result
}

func (c *call) popd() flow {
	last := len(c.st.pushed) - 1
	if last < 0 {
		return either(c.st)
	}
	next := c.st.in(c.st.pushed[last])
	next.pushed = c.st.pushed[:last]
	return flow{ok: []*state{next}}
}

func (c *call) source(operands []string) flow {
	if len(operands) == 0 {
		return either(c.st)
	}
	c.read(operands[0], nil)
	if text := c.written(operands[0]); text != nil {
		return c.runScript(text().text, c.st)
	}
	return either(c.st)
}

func (c *call) readLine(args []string) flow {
	reader := Program{Options: map[role]words{roleValue: {"-d", "-i", "-n", "-N", "-p", "-t", "-u"}, roleText: {"-a"}}}
	parsed := reader.parse(args)
	line := reach.Unknown
	if lines := c.input()().lines(); len(lines) == 1 && !parsed.named("-u", "-n", "-N") {
		line = lines[0]
	}
	names := parsed.operands
	if len(names) == 0 {
		names = []string{"REPLY"}
	}
	cfg := &expand.Config{Env: &environ{st: c.st, lookup: c.w.Lookup}}
	st := c.st
	if array := parsed.values(roleText); len(array) > 0 {
		return either(st.with(array[0], listVar(expand.ReadFields(cfg, line, -1, true))))
	}
	fields := expand.ReadFields(cfg, line, len(names), true)
	for i, name := range names {
		switch {
		case i < len(fields):
			st = st.with(name, stringVar(fields[i]))
		case !reach.Pinned(line):
			st = st.with(name, stringVar(line))
		default:
			st = st.with(name, stringVar(""))
		}
	}
	return either(st)
}

func configure(st *state, builtin string, args, operands []string) *state {
	st = st.clone()
	switch builtin {
	case "set":
		if i := slices.Index(args, "--"); i >= 0 {
			st.params = args[i+1:]
		} else if len(args) > 0 && !strings.HasPrefix(args[0], "-") && !strings.HasPrefix(args[0], "+") {
			st.params = args
		}
	case "shift":
		n, err := strconv.Atoi(strings.Join(operands, ""))
		if err != nil {
			n = 1
		}
		st.params = st.params[min(max(n, 0), len(st.params)):]
	case "unset":
		for _, name := range operands {
			st = st.with(name, expand.Variable{})
		}
	case "shopt":
		for _, name := range operands {
			st = st.with(shoptPrefix+name, expand.Variable{Set: !slices.Contains(args, "-u")})
		}
	}
	return st
}
