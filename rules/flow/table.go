package flow

import (
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"
)

// mask has a bit for each rule of a group.
type mask uint64

const allRules = ^mask(0)

// use is an entry with the rules that list it, so that an entry which rules share is matched once.
type use struct {
	*entry
	rules mask
	// sure are the rules for which it is not weak; whole, those for which it need not be spliced.
	sure, whole mask
}

// table finds the entries that may match a node by the last name in it: the
// function called, the member read or assigned, the attribute set.
type table struct {
	named  map[string][]*use
	globs  []*use
	others []*use // parameters, objects, after, without, schema

	hasValueGlobs bool
	// hasPartGlobs says that some glob is more than a lone `*`.
	hasPartGlobs bool
	shared       map[useKey]*use
	// globbed remembers lookups, since globs are slow.
	globbed sync.Map // name → []*use
}

type useKey struct {
	node                   *yaml.Node
	follows, unlessFollows string
	deep, spliced, local   bool
}

// Keys for the forms that have no name.
const (
	keyIndex    = "[]"
	keyOperator = "=="
)

func (t *table) add(entries []*entry, rule mask) {
	if t.shared == nil {
		t.shared, t.named = map[useKey]*use{}, map[string][]*use{}
	}
	for _, e := range entries {
		key := useKey{e.node, e.follows, e.unlessFollows, e.deep, e.spliced, e.local}
		u := t.shared[key]
		if u == nil || !slices.Equal(u.files, e.files) || len(u.constraints) != len(e.constraints) {
			u = &use{entry: e}
			t.shared[key] = u
			t.index(u)
		}
		u.rules |= rule
		if !e.weak {
			u.sure |= rule
		}
		if !e.spliced {
			u.whole |= rule
		}
	}
}

func (t *table) index(u *use) {
	if u.term == nil || u.parameter != nil || u.term.kind == termObject {
		t.others = append(t.others, u)
		return
	}
	keys := u.term.keys()
	if slices.ContainsFunc(keys, isGlob) {
		t.globs = append(t.globs, u)
		t.hasPartGlobs = t.hasPartGlobs || !slices.Contains(keys, "*")
		t.hasValueGlobs = t.hasValueGlobs || u.term.kind != termCall && u.term.kind != termNew
		return
	}
	for _, key := range keys {
		t.named[key] = append(t.named[key], u)
	}
}

// lookup returns the entries whose last name may be name.
func (t *table) lookup(name string) []*use {
	switch {
	case len(t.globs) == 0:
		return t.named[name]
	case !t.hasPartGlobs && t.named[name] == nil:
		return t.globs
	}
	if uses, known := t.globbed.Load(name); known {
		return uses.([]*use)
	}
	uses := slices.Clone(t.named[name])
	for _, u := range t.globs {
		if u.term.keys().has(name) {
			uses = append(uses, u)
		}
	}
	t.globbed.Store(strings.Clone(name), uses) // a name would keep its whole file alive
	return uses
}

// lookupValue is lookup for a name that is not called, which most globs cannot match.
func (t *table) lookupValue(name string) []*use {
	if t.hasValueGlobs {
		return t.lookup(name)
	}
	return t.named[name]
}

func (t *term) keys() names {
	switch t.kind {
	case termName, termModule:
		return t.names
	case termMember:
		if t.isAnyMember() && t.object.kind != termValue {
			return t.object.keys()
		}
		return t.names
	case termIndex:
		return names{keyIndex}
	case termAttribute:
		return t.parts[0].names
	case termCall, termNew, termNot:
		if t.object.isAnyMember() {
			return names{"*"}
		}
		return t.object.keys()
	case termBinary:
		switch {
		case t.operator != "=":
			return names{keyOperator}
		case t.object.isAnyMember():
			return names{"*"}
		}
		return t.object.keys()
	default:
		return names{"*"}
	}
}

func (t *term) isAnyMember() bool { return t.kind == termMember && t.names[0] == "*" }
