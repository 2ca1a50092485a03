package pattern

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/source"
)

// reach says how far a relation looks.
type reach string

const (
	toNeighbor reach = "neighbor"
	toFunction reach = "function"
	toEnd      reach = "end"
)

// visitor is tried on nodes until it returns true.
type visitor = func(*tsgo.Node) bool

func (c *compiler) relation(key string, node *yaml.Node) (clause, error) {
	switch key {
	case "line":
		rule, err := c.rule(node)
		return &related{rule, lineAround}, err
	case "file":
		rule, err := c.rule(node)
		return &related{rule, wholeFile}, err
	case "value":
		rule, err := c.rule(node)
		return nodeRelation(rule, func(s *search, from *tsgo.Node, try visitor) bool { return s.unit.MayBe(from, try) }), err
	case "used":
		rule, err := c.rule(node)
		return nodeRelation(rule, func(s *search, from *tsgo.Node, try visitor) bool { return s.unit.MayBecome(from, try) }), err
	}
	limit := toEnd
	if stopBy := yamlfile.Value(node, "stopBy"); stopBy != nil {
		if limit = reach(stopBy.Value); limit != toNeighbor && limit != toFunction && limit != toEnd {
			return nil, yamlfile.Errorf(stopBy, "stopBy is neighbor, function or end")
		}
	}
	rule, err := c.rule(node, "stopBy")
	return nodeRelation(rule, func(_ *search, from *tsgo.Node, try visitor) bool {
		switch key {
		case "inside":
			return ancestors(from, limit, try)
		case "has":
			return descendants(from, limit, try)
		}
		return siblings(from, limit, key == "follows", try)
	}), err
}

func nodeRelation(rule clause, nodes func(*search, *tsgo.Node, visitor) bool) clause {
	return &related{rule, func(s *search, from Value, try func(Value) bool) bool {
		tryNode := func(node *tsgo.Node) bool { return try(Value{Node: node}) }
		if from.Node != nil {
			return nodes(s, from.Node, tryNode)
		}
		return slices.ContainsFunc(from.Nodes, func(item *tsgo.Node) bool { return tryNode(item) || nodes(s, item, tryNode) })
	}}
}

func ancestors(node *tsgo.Node, limit reach, try visitor) bool {
	if limit == toNeighbor {
		parent := source.Parent(node)
		return parent != nil && try(parent)
	}
	for node = node.Parent; node != nil; node = node.Parent {
		if try(node) {
			return true
		}
		if limit == toFunction && tsgo.IsFunction(node) {
			break
		}
	}
	return false
}

func descendants(node *tsgo.Node, limit reach, try visitor) bool {
	var visit visitor
	visit = func(child *tsgo.Node) bool {
		if limit == toNeighbor {
			return try(source.Unwrap(child))
		}
		return try(child) || (limit != toFunction || !tsgo.IsFunction(child)) && child.ForEachChild(visit)
	}
	return node.ForEachChild(visit)
}

// siblings tries the statements before or after the one that holds node, with
// what they hold, in its own block and then in the blocks around it.
func siblings(node *tsgo.Node, limit reach, before bool, try visitor) bool {
	within := func(statement *tsgo.Node) bool { return try(statement) || descendants(statement, toEnd, try) }
	for ; node.Parent != nil && (limit == toEnd || !tsgo.IsFunction(node)); node = node.Parent {
		if !node.Parent.CanHaveStatements() {
			continue
		}
		statements := node.Parent.Statements()
		index := slices.Index(statements, node)
		if index < 0 {
			continue
		}
		side, nearest := statements[index+1:], 0
		if before {
			side, nearest = statements[:index], index-1
		}
		if limit == toNeighbor {
			return len(side) > 0 && within(side[nearest])
		}
		if slices.ContainsFunc(side, within) {
			return true
		}
	}
	return false
}

// lineAround gives the line of a value, cut short where the file is minified.
func lineAround(s *search, from Value, try func(Value) bool) bool {
	const margin = 400
	text := s.file.Text
	start, end := from.Span(s.file)
	first, last := max(0, start-margin), min(len(text), end+margin)
	first += strings.LastIndexByte(text[first:start], '\n') + 1
	if length := strings.IndexByte(text[end:last], '\n'); length >= 0 {
		last = end + length
	}
	return try(Value{text: text[first:last], start: first})
}

func wholeFile(s *search, from Value, try func(Value) bool) bool {
	if from.Node == nil {
		return try(Value{text: s.file.Text})
	}
	return try(Value{Node: s.file.Root(), text: s.file.Text})
}
