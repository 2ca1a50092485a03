package code

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"

	"gopkg.in/yaml.v3"
)

// Mask has a bit for each rule of a group.
type Mask uint64

const AllRules = ^Mask(0)

// Use is an entry with the rules that list it, so that an entry which rules share is matched once.
type Use struct {
	*Entry
	Rules Mask
	// Sure are the rules for which it is not weak; Whole, those for which it need not be spliced.
	Sure, Whole Mask
}

// Table finds the entries that may match a node by the last name in it: the
// function called, the member read or assigned, the attribute set.
type Table struct {
	named  map[string][]*Use
	globs  []*Use
	Others []*Use // parameters, objects, after, without, schema

	hasValueGlobs bool
	// hasPartGlobs says that some glob is more than a lone `*`.
	hasPartGlobs bool
	shared       map[useKey]*Use
	// recent remembers lookups by the hash of their name, since globs are slow.
	recent *[recentLookups]atomic.Pointer[named]
}

const recentLookups = 1 << 12

type named struct {
	name string
	uses []*Use
}

var hashSeed = maphash.MakeSeed()

type useKey struct {
	node                   *yaml.Node
	follows, unlessFollows string
	deep, spliced, local   bool
	application            *bool
}

// Keys for the forms that have no name.
const (
	keyIndex    = "[]"
	keyOperator = "=="
)

func (t *Table) Add(entries []*Entry, rule Mask) {
	if t.shared == nil {
		t.shared, t.named = map[useKey]*Use{}, map[string][]*Use{}
	}
	for _, e := range entries {
		key := useKey{e.node, e.follows, e.unlessFollows, e.Deep, e.spliced, e.Local, e.application}
		u := t.shared[key]
		if u == nil || !slices.Equal(u.files, e.files) || !slices.Equal(u.uses, e.uses) || !slices.Equal(u.Field, e.Field) || u.HasContext() != e.HasContext() || len(u.constraints) != len(e.constraints) {
			u = &Use{Entry: e}
			t.shared[key] = u
			t.index(u)
		}
		u.Add(e, rule)
	}
}

// Add lists an entry for one more rule.
func (u *Use) Add(e *Entry, rule Mask) {
	u.Entry, u.Rules = cmp.Or(u.Entry, e), u.Rules|rule
	if !e.Weak {
		u.Sure |= rule
	}
	if !e.spliced {
		u.Whole |= rule
	}
}

func (t *Table) index(u *Use) {
	if u.Term == nil || u.Parameter != nil || u.Term.Kind == TermObject {
		t.Others = append(t.Others, u)
		return
	}
	keys := u.Term.Keys()
	if slices.ContainsFunc(keys, IsGlob) {
		if t.globs = append(t.globs, u); t.recent == nil {
			t.recent = new([recentLookups]atomic.Pointer[named])
		}
		t.hasPartGlobs = t.hasPartGlobs || !slices.Contains(keys, "*")
		t.hasValueGlobs = t.hasValueGlobs || u.Term.Kind != TermCall && u.Term.Kind != TermNew
		return
	}
	for _, key := range keys {
		t.named[key] = append(t.named[key], u)
	}
}

// Lookup returns the entries whose last name may be name.
func (t *Table) Lookup(name string) []*Use {
	switch {
	case len(t.globs) == 0:
		return t.named[name]
	case !t.hasPartGlobs && t.named[name] == nil:
		return t.globs
	}
	slot := &t.recent[maphash.String(hashSeed, name)%uint64(len(t.recent))]
	if known := slot.Load(); known != nil && known.name == name {
		return known.uses
	}
	uses := slices.Clip(t.named[name])
	for _, u := range t.globs {
		if u.Term.Keys().Has(name) {
			uses = append(uses, u)
		}
	}
	slot.Store(&named{strings.Clone(name), uses}) // a name would keep its whole file alive
	return uses
}

func (t *Table) holdsOnlyParameters() bool {
	return len(t.named)+len(t.globs) == 0 && !slices.ContainsFunc(t.Others, func(u *Use) bool { return u.Parameter == nil })
}

// lookupValue is Lookup for a name that is not called, which most globs cannot match.
func (t *Table) lookupValue(name string) []*Use {
	if t.hasValueGlobs {
		return t.Lookup(name)
	}
	return t.named[name]
}

func (t *term) Keys() Globs {
	switch t.Kind {
	case TermName, termModule:
		return t.names
	case TermMember:
		if t.isAnyMember() && t.Object.Kind != termValue {
			return t.Object.Keys()
		}
		return t.names
	case TermIndex:
		return Globs{keyIndex}
	case TermAttribute:
		return t.parts[0].names
	case TermCall, TermNew, TermNot:
		if t.Object.isAnyMember() {
			return Globs{"*"}
		}
		return t.Object.Keys()
	case TermBinary:
		switch {
		case t.Operator != "=":
			return Globs{keyOperator}
		case t.Object.isAnyMember():
			return Globs{"*"}
		}
		return t.Object.Keys()
	default:
		return Globs{"*"}
	}
}

func (t *term) isAnyMember() bool { return t.Kind == TermMember && t.names[0] == "*" }
