package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/literal"
	"prevent/engine/plumbing/yamlfile"
)

// keys are the keys of a rule, in the order in which they are tried: what
// finds a node and binds its captures, then the cheap tests, then the searches.
var keys = []string{
	"kind", "pattern", "regex", "any", "set", "all", "path", "application", "capture", "name", "words", "constraints",
	"global", "constant", "entropy", "checksum", "decoded", "backtracks", "value", "line", "inside", "has", "follows", "precedes", "used", "file", "package",
	"guarded_by", "not", "doubt", "note", "at", "label",
}

// searches are the keys that can bind captures away from the node.
var searches = []string{"value", "line", "inside", "has", "follows", "precedes", "used", "file"}

type compiler struct {
	sets *Sets
	top  *yaml.Node
	// file is the path for errors, where the caller cannot know it.
	file string
	lazy []func() error
}

func (c *compiler) pattern() (*Pattern, error) {
	root, err := c.rule(c.top)
	if err != nil {
		return nil, c.place(err)
	}
	return &Pattern{root: root, text: isText(root), lazy: c.lazy}, nil
}

func (c *compiler) place(err error) error {
	if c.file == "" {
		return err
	}
	return yamlfile.Place(c.file, err)
}

// later defers work, and has Validate do it. Errors are placed at node.
func later[T any](c *compiler, node *yaml.Node, compute func() (T, error)) func() (T, error) {
	once := sync.OnceValues(func() (T, error) {
		value, err := compute()
		if placed := (*yamlfile.Error)(nil); err != nil && !errors.As(err, &placed) {
			err = c.place(yamlfile.Errorf(node, "%v", err))
		}
		return value, err
	})
	c.lazy = append(c.lazy, func() error {
		_, err := once()
		return err
	})
	return once
}

func (c *compiler) rule(node *yaml.Node, skipped ...string) (clause, error) {
	switch node.Kind {
	case yaml.MappingNode:
		return c.mapping(node, skipped)
	case yaml.SequenceNode:
		alternatives, err := c.list(node)
		return anyOf(alternatives), err
	default:
		return c.code(node)
	}
}

func (c *compiler) list(node *yaml.Node) ([]clause, error) {
	if node.Kind != yaml.SequenceNode || len(node.Content) == 0 {
		return nil, yamlfile.Errorf(node, "expected a list of rules")
	}
	clauses := make([]clause, len(node.Content))
	for i, item := range node.Content {
		var err error
		if clauses[i], err = c.rule(item); err != nil {
			return nil, err
		}
	}
	return clauses, nil
}

func (c *compiler) mapping(node *yaml.Node, skipped []string) (clause, error) {
	if err := checkKeys(node, skipped); err != nil {
		return nil, err
	}
	var parts, late allOf
	for _, key := range keys {
		value := yamlfile.Value(node, key)
		if key == "not" {
			parts = append(parts, late...)
		}
		if value == nil || slices.Contains(skipped, key) {
			continue
		}
		if key == "constraints" {
			early, afterSearches, err := c.constraints(node, value)
			if err != nil {
				return nil, err
			}
			parts, late = append(parts, early...), afterSearches
			continue
		}
		part, err := c.key(key, value)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	switch len(parts) {
	case 0:
		return nil, yamlfile.Errorf(node, "an empty rule; give it a pattern, a regex or a kind")
	case 1:
		return parts[0], nil
	}
	return parts, nil
}

func checkKeys(node *yaml.Node, skipped []string) error {
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0]
		switch {
		case !slices.Contains(keys, key.Value) && !slices.Contains(skipped, key.Value):
			return yamlfile.Errorf(key, "%s", yamlfile.Unknown("key", key.Value, slices.Concat(keys, skipped)))
		case yamlfile.Value(node, key.Value) != pair[1]:
			return yamlfile.Errorf(key, "%s is given twice; join the two under all or any", key.Value)
		}
	}
	return nil
}

// constraints returns those that can be tried before the rule's searches, and those that need what the searches bind.
func (c *compiler) constraints(rule, node *yaml.Node) (early, late []clause, err error) {
	if node.Kind != yaml.MappingNode {
		return nil, nil, yamlfile.Errorf(node, "expected a rule for each capture, such as X: {regex: …}")
	}
	for pair := range slices.Chunk(node.Content, 2) {
		one := &constraint{}
		if one.name, err = c.captureName(pair[0]); err != nil {
			return nil, nil, err
		}
		if one.rule, err = c.rule(pair[1]); err != nil {
			return nil, nil, err
		}
		one.certain = alwaysBinds(rule, one.name)
		if !one.certain && slices.ContainsFunc(searches, func(key string) bool { return mayBind(yamlfile.Value(rule, key), one.name) }) {
			late = append(late, one)
		} else {
			early = append(early, one)
		}
	}
	return early, late, nil
}

// captureName refuses a name that nothing binds: its constraint would always hold.
func (c *compiler) captureName(node *yaml.Node) (string, error) {
	name := strings.TrimLeft(node.Value, "$")
	if name == "" || c.file == "" && !mayBind(c.top, name) {
		return "", yamlfile.Errorf(node, "nothing in this rule captures $%s", name)
	}
	return name, nil
}

func mayBind(node *yaml.Node, name string) bool {
	switch {
	case node == nil:
		return false
	case node.Kind == yaml.ScalarNode:
		return mentions(node.Value, name) || strings.Contains(node.Value, "<"+name+">")
	case yamlfile.Value(node, "set") != nil, yamlfile.Value(node, "backtracks") != nil:
		return true
	}
	if capture := yamlfile.Value(node, "capture"); capture != nil && strings.TrimLeft(capture.Value, "$") == name {
		return true
	}
	for i, child := range node.Content {
		isKey := node.Kind == yaml.MappingNode && i%2 == 0
		if !isKey && mayBind(child, name) {
			return true
		}
	}
	return false
}

func alwaysBinds(node *yaml.Node, name string) bool {
	switch {
	case node == nil:
		return false
	case node.Kind == yaml.ScalarNode:
		return mentions(node.Value, name)
	case node.Kind == yaml.SequenceNode:
		return !slices.ContainsFunc(node.Content, func(item *yaml.Node) bool { return !alwaysBinds(item, name) })
	}
	return alwaysBinds(yamlfile.Value(node, "pattern"), name) || alwaysBinds(yamlfile.Value(node, "any"), name)
}

func mentions(example, name string) bool {
	return strings.Contains(example, "$"+name) &&
		slices.ContainsFunc(splitWords(example), func(word string) bool { return word == "$"+name || word == "$$$"+name })
}

func scalar(node *yaml.Node, what string) (string, error) {
	if node.Kind != yaml.ScalarNode || node.Tag == "!!null" && node.Value != "null" || strings.TrimSpace(node.Value) == "" {
		return "", yamlfile.Errorf(node, "expected %s; put it in quotes if it holds { [ # or a colon", what)
	}
	return node.Value, nil
}

func (c *compiler) code(node *yaml.Node) (clause, error) {
	example, err := scalar(node, "a piece of code")
	if err == nil && node.Style == 0 && strings.Count(example, "(") > strings.Count(example, ")") && !strings.ContainsAny(example, `"'/`) {
		err = yamlfile.Errorf(node, "pattern %q is cut short; inside [ ] or { }, put a pattern that holds a comma in quotes", example)
	}
	return &snippet{requiredWords(example), later(c, node, func() (*term, error) { return parseWithHint(example) })}, err
}

// parseWithHint helps those who know Semgrep, whose dots are no code.
func parseWithHint(example string) (*term, error) {
	parsed, err := parseTerm(example)
	if err != nil && strings.Contains(example, "...") {
		err = fmt.Errorf("%w; where Semgrep has ... or $...ARGS, write $$$ or $$$ARGS, as in run($CMD, $$$)", err)
	}
	return parsed, err
}

func (c *compiler) regex(node *yaml.Node, of subject) (clause, error) {
	expression, err := scalar(node, "a regular expression")
	return &regex{of, later(c, node, func() (*literal.Regex, error) { return literal.Parse(expression) })}, err
}
