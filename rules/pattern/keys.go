package pattern

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	tsgo "github.com/microsoft/typescript-go/prevent"
	"gopkg.in/yaml.v3"

	"prevent/engine/code"
	"prevent/engine/plumbing/glob"
	"prevent/engine/plumbing/literal"
	"prevent/engine/plumbing/yamlfile"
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
		return check(func(s *search, _ Value, rest next) bool { return s.push(labelled, Value{text: label}, rest) }), err
	case "doubt":
		return c.doubt(node)
	case "note":
		rule, err := c.condition(node)
		return marking(rule, noted, ""), err
	case "package":
		return c.manifest(node)
	case "checksum":
		return checksum(node)
	case "decoded":
		rule, err := c.rule(node)
		return decoded(rule), err
	case "path":
		return pathGlob(node)
	case "application":
		wanted, err := boolean(node)
		return test(func(s *search, _ Value) bool { return s.unit.Project.IsApplication(s.file.Path) == wanted }), err
	case "global":
		return flag(node, isGlobal)
	case "constant":
		return flag(node, (*code.Unit).IsConstant)
	case "backtracks":
		return backtracks(node)
	case "guarded_by":
		return c.guardedBy(node)
	case "entropy":
		return minimumEntropy(node)
	default:
		return c.relation(key, node)
	}
}

func (c *compiler) not(node *yaml.Node) (clause, error) {
	rule, err := c.rule(node)
	return test(func(s *search, v Value) bool { return !rule.match(s, v, done) }), err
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

// condition is a rule, or true.
func (c *compiler) condition(node *yaml.Node) (clause, error) {
	if node.Tag == "!!bool" && node.Value == "true" {
		return allOf{}, nil
	}
	return c.rule(node)
}

// doubt compiles a reason, or a mapping from reasons to the conditions on which they apply.
func (c *compiler) doubt(node *yaml.Node) (clause, error) {
	if node.Kind != yaml.MappingNode {
		reason, err := scalar(node, "a reason")
		return marking(allOf{}, doubted, reason), err
	}
	var doubts allOf
	for pair := range slices.Chunk(node.Content, 2) {
		rule, err := c.condition(pair[1])
		if err != nil {
			return nil, err
		}
		doubts = append(doubts, marking(rule, doubted, pair[0].Value))
	}
	return doubts, nil
}

// marking always holds, and captures text where its rule does.
func marking(rule clause, name, text string) clause {
	return check(func(s *search, v Value, rest next) bool {
		if rule.match(s, v, done) {
			return s.push(name, Value{text: text}, rest)
		}
		return rest()
	})
}

// manifest tries a regular expression on the nearest package.json.
func (c *compiler) manifest(node *yaml.Node) (clause, error) {
	expression, err := scalar(node, "a regular expression")
	parsed := later(c, node, func() (*literal.Regex, error) { return literal.Parse(expression) })
	return test(func(s *search, _ Value) bool {
		re, err := parsed()
		if err != nil {
			return s.fail(err)
		}
		manifest := s.unit.Project.Manifest(s.file.Path)
		return manifest != nil && re.Matches(manifest.Text)
	}), err
}

func boolean(node *yaml.Node) (value bool, err error) {
	if node.Decode(&value) != nil || node.Tag == "!!null" {
		return false, yamlfile.Errorf(node, "expected true or false")
	}
	return value, nil
}

func flag(node *yaml.Node, holds func(*code.Unit, *tsgo.Node) bool) (clause, error) {
	wanted, err := boolean(node)
	return test(func(s *search, v Value) bool {
		all := v.Node == nil || holds(s.unit, v.Node)
		for _, item := range v.Nodes {
			all = all && holds(s.unit, item)
		}
		return all == wanted
	}), err
}

func pathGlob(node *yaml.Node) (clause, error) {
	written, err := scalar(node, "a glob")
	if err == nil && !doublestar.ValidatePattern(written) {
		err = yamlfile.Errorf(node, "malformed glob %q", written)
	}
	globs := glob.Compile([]string{written})
	return onPath{func(s *search, _ Value, rest next) bool { return globs.Match(s.file.Path) && rest() }}, err
}

// onPath is a check that holds for all of a file or for none of it.
type onPath struct{ check }
