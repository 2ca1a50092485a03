package shell

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"

	"prevent/engine/guard/reach"
)

// maxStates is how many ways through a command are kept apart.
const maxStates = 16

// A state is one way the shell may stand. It is never changed once shared.
type state struct {
	dir    string // as cd sees it, with links in place
	vars   map[string]expand.Variable
	params []string
	pushed []string // by pushd
}

func (s *state) clone() *state {
	next := *s
	return &next
}

func (s *state) with(name string, v expand.Variable) *state {
	next := s.clone()
	next.vars = make(map[string]expand.Variable, len(s.vars)+1)
	maps.Copy(next.vars, s.vars)
	v.Exported = v.Exported || s.vars[name].Exported
	next.vars[name] = v
	return next
}

func stringVar(value string) expand.Variable {
	return expand.Variable{Set: true, Kind: expand.String, Str: value}
}

func listVar(values []string) expand.Variable {
	return expand.Variable{Set: true, Kind: expand.Indexed, List: values}
}

func exportedVar(value string) expand.Variable {
	v := stringVar(value)
	v.Exported = true
	return v
}

func (s *state) in(dir string) *state {
	next := s.with("OLDPWD", stringVar(s.dir))
	next.dir = dir
	return next
}

// child is the state in which a new shell starts.
func (s *state) child(params []string) *state {
	vars := maps.Clone(s.vars)
	maps.DeleteFunc(vars, func(_ string, v expand.Variable) bool { return !v.Exported })
	return &state{dir: s.dir, vars: vars, params: params}
}

func (s *state) exported() map[string]string {
	env := map[string]string{}
	for name, v := range s.vars {
		if v.Exported && v.Set {
			env[name] = v.String()
		}
	}
	return env
}

func sameVariable(a, b expand.Variable) bool {
	return a.Set == b.Set && a.Exported == b.Exported && a.Str == b.Str && slices.Equal(a.List, b.List)
}

func (s *state) equal(t *state) bool {
	return s == t || s.dir == t.dir && slices.Equal(s.params, t.params) && slices.Equal(s.pushed, t.pushed) &&
		maps.EqualFunc(s.vars, t.vars, sameVariable)
}

// union joins sets of states. Too many become one, in which all that they
// disagree on is unknown.
func union(sets ...[]*state) []*state {
	var all []*state
	for _, s := range slices.Concat(sets...) {
		if !slices.ContainsFunc(all, s.equal) {
			all = append(all, s)
		}
		if len(all) > maxStates {
			all = []*state{merge(all)}
		}
	}
	return all
}

func merge(states []*state) *state {
	merged := states[0].clone()
	merged.vars = map[string]expand.Variable{}
	for _, s := range states {
		if s.dir != merged.dir {
			merged.dir = reach.Unknown
		}
		if !slices.Equal(s.params, merged.params) {
			merged.params = []string{reach.Unknown}
		}
		for name, v := range s.vars {
			if slices.ContainsFunc(states, func(t *state) bool { return !sameVariable(v, t.vars[name]) }) {
				v = exportedVar(reach.Unknown)
			}
			merged.vars[name] = v
		}
	}
	return merged
}

// A flow is the states after a command, by its exit status.
type flow struct{ ok, failed []*state }

func either(states ...*state) flow { return flow{states, states} }

func (f flow) all() []*state { return union(f.ok, f.failed) }

func (f flow) or(g flow) flow { return flow{union(f.ok, g.ok), union(f.failed, g.failed)} }

// environ shows a state to the expander.
type environ struct {
	st     *state
	lookup func(string) (string, bool)
	// defaulted are the variables that the word gives a default for. When nothing
	// sets them the default counts; any other unset variable is unknown, since the
	// agent's shell may have it.
	defaulted []string
}

func (e *environ) Get(name string) expand.Variable {
	if v, ok := e.special(name); ok {
		return v
	}
	if v, ok := e.st.vars[name]; ok {
		return v
	}
	if name == "IFS" || strings.HasPrefix(name, "HOME ") {
		return expand.Variable{}
	}
	if value, ok := e.lookup(name); ok {
		return stringVar(value)
	}
	if slices.Contains(e.defaulted, name) {
		return expand.Variable{}
	}
	return stringVar(reach.Unknown)
}

func (e *environ) special(name string) (expand.Variable, bool) {
	switch name {
	case "PWD", "HOME +": // the expander asks for ~x as "HOME x"
		return stringVar(e.st.dir), true
	case "HOME -":
		return e.Get("OLDPWD"), true
	case "@", "*":
		return listVar(append([]string{}, e.st.params...)), true
	case "#":
		return stringVar(strconv.Itoa(len(e.st.params))), true
	case "?", "$", "!", "-", "RANDOM", "SECONDS", "PPID", "UID":
		return stringVar(reach.Other), true
	}
	n, err := strconv.Atoi(name)
	switch {
	case err != nil || n < 1:
		return expand.Variable{}, false
	case n > len(e.st.params):
		return expand.Variable{}, true
	}
	return stringVar(e.st.params[n-1]), true
}

func (e *environ) Each(yield func(string, expand.Variable) bool) {
	for _, name := range slices.Sorted(maps.Keys(e.st.vars)) {
		if !yield(name, e.st.vars[name]) {
			return
		}
	}
}

func (e *environ) Set(name string, v expand.Variable) error {
	e.st = e.st.with(name, v)
	return nil
}
