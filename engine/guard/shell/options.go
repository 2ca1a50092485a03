package shell

import (
	"slices"
	"strings"
)

// arguments are a program's arguments as it would split them.
type arguments struct {
	options  []Option
	operands []string
	dashes   int // how many operands stand before "--"; -1 if there is none
}

func (p *Program) role(option string) role {
	for r, names := range p.Options {
		if slices.Contains(names, option) {
			return r
		}
	}
	// A long option may be cut short. That is honoured where it widens the reach.
	for _, r := range []role{roleRecurse, roleFollow} {
		if len(option) > 4 && slices.ContainsFunc(p.Options[r], func(name string) bool { return strings.HasPrefix(name, option) }) {
			return r
		}
	}
	return ""
}

func (r role) takesValue() bool { return slices.Contains(valueRoles, r) }

// stopsAtOperand is true where the first operand starts another command line.
func (p *Program) stopsAtOperand() bool {
	return slices.Contains([]use{useCommand, useWords, useShell, useScript, useSubcommand}, p.Operands)
}

func (p *Program) parse(args []string) arguments {
	parsed := arguments{dashes: -1}
	for len(args) > 0 {
		arg := args[0]
		switch {
		case arg == "--":
			parsed.dashes = len(parsed.operands)
			parsed.operands = append(parsed.operands, args[1:]...)
			return parsed
		case len(arg) > 1 && arg[0] == '-':
			args = p.option(arg, args[1:], &parsed)
		case p.stopsAtOperand() && len(parsed.operands) >= p.Skip:
			parsed.operands = append(parsed.operands, args...)
			return parsed
		default:
			parsed.operands, args = append(parsed.operands, arg), args[1:]
		}
	}
	return parsed
}

// option reads one option or cluster, and returns the arguments after it.
func (p *Program) option(arg string, rest []string, parsed *arguments) []string {
	add := func(name, value string, attached bool) {
		r := p.role(name)
		if r.takesValue() && !attached && len(rest) > 0 {
			value, rest = rest[0], rest[1:]
		}
		if r == rolePair && len(rest) > 0 {
			rest = rest[1:]
		}
		parsed.options = append(parsed.options, Option{Name: name, Value: value, role: r})
	}
	if name, value, attached := strings.Cut(arg, "="); strings.HasPrefix(arg, "--") || len(name) > 2 && p.role(name) != "" {
		add(name, value, attached)
		return rest
	}
	for i, letter := range arg[1:] {
		name := "-" + string(letter)
		if r := p.role(name); r.takesValue() || r == roleOptional {
			value := arg[i+2:]
			add(name, value, value != "")
			break
		}
		add(name, "", true)
	}
	return rest
}

func (a arguments) has(roles ...role) bool {
	return slices.ContainsFunc(a.options, func(o Option) bool { return slices.Contains(roles, o.role) })
}

func (a arguments) named(names ...string) bool {
	return slices.ContainsFunc(a.options, func(o Option) bool { return slices.Contains(names, o.Name) })
}

func (a arguments) values(r role) []string {
	var values []string
	for _, o := range a.options {
		if o.role == r {
			values = append(values, o.Value)
		}
	}
	return values
}

// split parts the operands into the leading ones that are no paths, such as a
// pattern, and the rest. An option can take the place of the former.
func (a arguments) split(p *Program) (leading, rest []string) {
	if a.has(roleText, roleScript, roleList) {
		return a.values(roleText), a.operands
	}
	n := min(p.Skip, len(a.operands))
	return a.operands[:n], a.operands[n:]
}
