package pattern

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
	"prevent/rules/literal"
)

// key says where a clause can match: a family of kinds, and a last name or an operator. The zero key is anywhere.
type key struct {
	kind tsgo.Kind
	name string
}

// index holds the patterns that can match in one file, by the kind and name of the nodes that they can match at.
type index struct {
	file  *source.File
	byKey map[key][]int
	// named and unnamed say, for each kind, whether byKey has keys of it with and without a name.
	named, unnamed [tsgo.KindSourceFile + 1]bool
	aliases        aliases
}

func (x *index) add(pattern int, keys []key) {
	for _, k := range keys {
		if list := x.byKey[k]; !slices.Contains(list, pattern) {
			x.byKey[k] = append(list, pattern)
		}
		x.named[k.kind] = x.named[k.kind] || k.name != ""
		x.unnamed[k.kind] = x.unnamed[k.kind] || k.name == ""
	}
}

func (x *index) candidates(node *tsgo.Node) (found []int) {
	kind := family(node.Kind)
	if int(kind) >= len(x.named) {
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
	written, resolved := x.names(node)
	if written != "" {
		add(key{kind, written})
	}
	if resolved != "" && resolved != written {
		add(key{kind, resolved})
	}
	return found
}

func (x *index) names(node *tsgo.Node) (written, resolved string) {
	switch node.Kind {
	case tsgo.KindBinaryExpression:
		return operator(node), ""
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		node = source.Unwrap(node.Expression())
	case tsgo.KindJsxElement, tsgo.KindJsxSelfClosingElement:
		node = openingTag(node).TagName()
	default:
	}
	written = Name(node)
	if x.aliases == nil {
		x.aliases = findAliases(x.file)
	}
	if node.Kind == tsgo.KindIdentifier && x.aliases[written] || written == "require" || written == "default" {
		resolved = resolvedName(x.file, node)
	}
	return written, resolved
}

// keysOf returns where a clause can match in a text that it is possible in.
func keysOf(c clause, text *literal.Text) (keys []key, err error) {
	switch c := c.(type) {
	case *code:
		t, err := c.term()
		if err != nil {
			return nil, err
		}
		return t.keys(), nil
	case kindOf:
		for _, kind := range c {
			keys = append(keys, key{kind: family(kind)})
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
			if keys, err = keysOf(part, text); !slices.Contains(keys, key{}) {
				break
			}
		}
	default:
		keys = []key{{}}
	}
	return keys, err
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
	default:
	}
	return []key{{kind: family(t.kind)}}
}

func (t *term) lastName() string {
	switch {
	case t.form == variable || t.form == module:
		return lastSegment(t.text)
	case t.form == member && t.parts[1].form != one:
		return t.parts[1].text
	}
	return ""
}
