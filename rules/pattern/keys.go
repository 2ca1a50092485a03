package pattern

import (
	"math"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	tsgo "github.com/microsoft/typescript-go/prevent"
	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/glob"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/source"
)

// key compiles one key of a rule.
func (c *compiler) key(key string, node *yaml.Node) (clause, error) {
	switch key {
	case "pattern":
		return c.code(node)
	case "kind":
		return kindsNamed(node)
	case "regex":
		return c.regex(node, theContent)
	case "name":
		return c.regex(node, theName)
	case "words":
		return c.regex(node, theWords)
	case "any":
		alternatives, err := c.list(node)
		return anyOf(alternatives), err
	case "all":
		parts, err := c.list(node)
		return allOf(parts), err
	case "not":
		return c.not(node)
	case "set":
		return c.reference(node)
	case "capture":
		name, err := scalar(node, "a name")
		return check(func(s *search, v Value, rest next) bool { return s.bind(strings.TrimLeft(name, "$"), v, rest) }), err
	case "at":
		return c.at(node)
	case "label":
		label, err := scalar(node, "some words")
		return check(func(s *search, _ Value, rest next) bool { return s.push("LABEL", Value{text: label}, rest) }), err
	case "path":
		return pathGlob(node)
	case "application":
		wanted, err := boolean(node)
		return check(func(s *search, _ Value, rest next) bool {
			return s.project.IsApplication(s.file.Path) == wanted && rest()
		}), err
	case "global":
		return flag(node, isGlobal)
	case "constant":
		return flag(node, IsConstant)
	case "backtracks":
		return backtracks(node)
	case "entropy":
		return minimumEntropy(node)
	default:
		return c.relation(key, node)
	}
}

func (c *compiler) not(node *yaml.Node) (clause, error) {
	rule, err := c.rule(node)
	return check(func(s *search, v Value, rest next) bool { return !rule.match(s, v, done) && rest() }), err
}

func (c *compiler) at(node *yaml.Node) (clause, error) {
	name, err := c.captureName(node)
	return check(func(s *search, _ Value, rest next) bool {
		if value, bound := lookup(s.captures, name); bound {
			return s.push(reported, value, rest)
		}
		return rest()
	}), err
}

func boolean(node *yaml.Node) (value bool, err error) {
	if node.Decode(&value) != nil || node.Tag == "!!null" {
		return false, yamlfile.Errorf(node, "expected true or false")
	}
	return value, nil
}

func flag(node *yaml.Node, holds func(*source.File, *tsgo.Node) bool) (clause, error) {
	wanted, err := boolean(node)
	return check(func(s *search, v Value, rest next) bool {
		all := v.Node == nil || holds(s.file, v.Node)
		for _, item := range v.Nodes {
			all = all && holds(s.file, item)
		}
		return all == wanted && rest()
	}), err
}

func pathGlob(node *yaml.Node) (clause, error) {
	written, err := scalar(node, "a glob")
	if err == nil && !doublestar.ValidatePattern(written) {
		err = yamlfile.Errorf(node, "malformed glob %q", written)
	}
	globs := glob.Compile([]string{written})
	return check(func(s *search, _ Value, rest next) bool { return globs.Match(s.file.Path) && rest() }), err
}

func minimumEntropy(node *yaml.Node) (clause, error) {
	var bits float64
	if node.Decode(&bits) != nil || !(bits > 0 && bits <= 8) {
		return nil, yamlfile.Errorf(node, "expected bits for each character, above 0 and up to 8")
	}
	return check(func(s *search, v Value, rest next) bool { return entropy(s.content(v)) >= bits && rest() }), nil
}

// entropy is Shannon's, in bits for each byte.
func entropy(text string) (bits float64) {
	var counts [256]int
	for i := range len(text) {
		counts[text[i]]++
	}
	for _, count := range counts {
		if count > 0 {
			share := float64(count) / float64(len(text))
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
