package pattern

import (
	"path"
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/plumbing/literal"
	"prevent/engine/source"
)

// key says where a clause can match: a family of kinds, and a last name or an operator. The zero key is anywhere.
type key struct {
	kind tsgo.Kind
	name string
}

// place is a key, and whether an alias can stand for its name.
type place struct {
	key
	aliased bool
}

// index holds the patterns that can match in one file, by the kind and name of the nodes that they can match at.
type index struct {
	unit  *code.Unit
	byKey map[key][]int
	// named and unnamed say, for each kind, whether byKey has keys of it with and without a name.
	named, unnamed [tsgo.KindSourceFile + 1]bool
	// aliased says for which kinds it is worth finding the file's aliases.
	aliased [tsgo.KindSourceFile + 1]bool
	aliases aliases
}

func (x *index) add(pattern int, keys []place) {
	for _, k := range keys {
		if list := x.byKey[k.key]; !slices.Contains(list, pattern) {
			x.byKey[k.key] = append(list, pattern)
		}
		x.aliased[k.kind] = x.aliased[k.kind] || k.aliased
		x.named[k.kind] = x.named[k.kind] || k.name != ""
		x.unnamed[k.kind] = x.unnamed[k.kind] || k.name == ""
	}
}

func (x *index) candidates(node *tsgo.Node) (found []int) {
	kind := family(node.Kind)
	if int(kind) >= len(x.named) || !x.named[kind] && !x.unnamed[kind] && !x.unnamed[tsgo.KindUnknown] {
		return nil
	}
	add := func(k key) {
		switch list := x.byKey[k]; {
		case found == nil:
			found = list
		case list != nil:
			found = slices.Compact(slices.Sorted(slices.Values(slices.Concat(found, list))))
		}
	}
	if x.unnamed[tsgo.KindUnknown] && source.Unwrap(node) == node {
		add(key{})
	}
	if x.unnamed[kind] {
		add(key{kind: kind})
	}
	if !x.named[kind] {
		return found
	}
	written, resolved := x.names(node, x.aliased[kind])
	if written != "" {
		add(key{kind, written})
	}
	if resolved != "" && resolved != written {
		add(key{kind, resolved})
	}
	return found
}

func (x *index) names(node *tsgo.Node, aliased bool) (written, resolved string) {
	switch node.Kind {
	case tsgo.KindBinaryExpression:
		return node.Operator().String(), ""
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		node = source.Unwrap(node.Expression())
	case tsgo.KindJsxElement, tsgo.KindJsxSelfClosingElement:
		node = openingTag(node).TagName()
	}
	if written = Name(node); !aliased {
		return written, ""
	}
	if x.aliases == nil {
		x.aliases = findAliases(x.unit.File)
	}
	if node.Kind == tsgo.KindIdentifier && x.aliases[written] || written == "require" || written == "default" {
		resolved = resolvedName(x.unit, node)
	}
	return written, resolved
}

// keysOf returns where a clause can match in a text that it is possible in.
func keysOf(c clause, text *literal.Text) (keys []place, err error) {
	switch c := c.(type) {
	case *snippet:
		t, err := c.term()
		if err != nil {
			return nil, err
		}
		for _, k := range t.keys() {
			keys = append(keys, place{k, t.startsWithName()})
		}
	case kindOf:
		for _, kind := range c {
			keys = append(keys, place{key: key{kind: family(kind)}})
		}
	case *reference:
		set, err := c.set()
		if err != nil {
			return nil, err
		}
		return keysOf(set.root, text)
	case anyOf:
		for _, alternative := range c {
			if alternative.possible(text) {
				more, err := keysOf(alternative, text)
				if err != nil {
					return nil, err
				}
				keys = append(keys, more...)
			}
		}
	case allOf:
		for _, part := range c {
			if keys, err = keysOf(part, text); !slices.Contains(keys, place{}) {
				break
			}
		}
	default:
		keys = []place{{}}
	}
	return keys, err
}

// narrowed returns a clause without the alternatives that cannot match in a text at a kind of node, or nil if none is left.
func narrowed(c clause, text *literal.Text, kind tsgo.Kind) clause {
	switch c := c.(type) {
	case anyOf:
		var kept anyOf
		for _, alternative := range c {
			if alternative = narrowed(alternative, text, kind); alternative != nil && alternative.possible(text) {
				kept = append(kept, alternative)
			}
		}
		if kept == nil {
			return nil
		}
		return kept
	case allOf:
		if first := narrowed(c[0], text, kind); first != nil {
			return append(allOf{first}, c[1:]...)
		}
		return nil
	}
	if !c.possible(text) {
		return nil
	}
	if keys, err := keysOf(c, text); err == nil && !slices.ContainsFunc(keys, func(at place) bool { return at.kind == kind || at.kind == tsgo.KindUnknown }) {
		return nil
	}
	return c
}

// startsWithName reports whether a chain, or the one that is called, starts with a name and so can be imported under another.
func (t *term) startsWithName() bool {
	if t.form == call || t.form == tag {
		t = t.parts[0]
	}
	for t.form == member {
		t = t.parts[0]
	}
	return t.form == variable || t.form == module
}

func (t *term) keys() []key {
	switch t.form {
	case one:
		return []key{{}}
	case module:
		return []key{{t.kind, t.lastName()}, {tsgo.KindCallExpression, "require"}}
	case variable, member:
		return []key{{t.kind, t.lastName()}}
	case call, tag:
		return []key{{t.kind, t.parts[0].lastName()}}
	case binary:
		return []key{{t.kind, t.text}}
	case property:
		if name := t.parts[0]; name != nil && name.form == plain {
			return []key{{t.kind, name.text}}
		}
	}
	return []key{{kind: family(t.kind)}}
}

func (t *term) lastName() string {
	switch {
	case t.form == variable || t.form == module:
		return path.Base(t.text)
	case t.form == member && t.parts[1].form != one:
		return t.parts[1].text
	}
	return ""
}
