package pattern

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"gopkg.in/yaml.v3"

	"prevent/engine/code"
	"prevent/engine/plumbing/lazy"
	"prevent/engine/plumbing/yamlfile"
)

// entry is one rule of a set, and the file that gives it.
type entry struct {
	path string
	node *yaml.Node
}

// Sets are the named lists of rules that detectors share. A name that is given again extends its set.
type Sets struct {
	entries  func() (map[string][]entry, error)
	compiled lazy.Map[string, lazy.Result[*Pattern]]
}

// NewSets returns the sets of the files that load gives. It is called when a set is first needed.
func NewSets(load func() ([]code.SetFile, error)) *Sets {
	return &Sets{entries: sync.OnceValues(func() (map[string][]entry, error) {
		files, err := load()
		entries := map[string][]entry{}
		for _, file := range files {
			err = errors.Join(err, yamlfile.Place(file.Path, readSets(file, entries)))
		}
		return entries, err
	})}
}

func readSets(file code.SetFile, entries map[string][]entry) error {
	root := file.Root
	if root.Kind != yaml.MappingNode {
		return yamlfile.Errorf(root, "expected the names of sets, each with a list of rules")
	}
	for pair := range slices.Chunk(root.Content, 2) {
		name, list := pair[0].Value, pair[1]
		if list.Kind != yaml.SequenceNode {
			return yamlfile.Errorf(list, "expected a list of rules for the set %q", name)
		}
		if entries[name] == nil {
			entries[name] = []entry{} // an empty set is there to be extended
		}
		for _, item := range list.Content {
			entries[name] = append(entries[name], entry{file.Path, item})
		}
	}
	return nil
}

// named returns the rules of a set, as written. No set that they name leads back to it.
func (s *Sets) named(name string) ([]entry, error) {
	all, err := s.entries()
	if err != nil {
		return nil, err
	}
	entries, known := all[name]
	if !known {
		return nil, errors.New(yamlfile.Unknown("set", name, slices.Sorted(maps.Keys(all))))
	}
	seen := map[string]bool{}
	var reaches func(node *yaml.Node) bool
	inSet := func(e entry) bool { return reaches(e.node) }
	reaches = func(node *yaml.Node) bool {
		if set := yamlfile.Value(node, "set"); set != nil && !seen[set.Value] {
			if seen[set.Value] = true; set.Value == name || slices.ContainsFunc(all[set.Value], inSet) {
				return true
			}
		}
		return slices.ContainsFunc(node.Content, reaches)
	}
	if slices.ContainsFunc(entries, inSet) {
		return nil, fmt.Errorf("the set %q holds itself", name)
	}
	return entries, nil
}

func (s *Sets) compile(name string) (*Pattern, error) {
	entries, err := s.named(name)
	if err != nil {
		return nil, err
	}
	var (
		alternatives anyOf
		checks       []func() error
	)
	for _, e := range entries {
		one, err := (&compiler{sets: s, top: e.node, file: e.path}).pattern()
		if err != nil {
			return nil, err
		}
		alternatives, checks = append(alternatives, one.root), append(checks, one.Validate)
	}
	return &Pattern{root: alternatives, lazy: []func() error{sync.OnceValue((&Pattern{lazy: checks}).Validate)}}, nil
}

func (s *Sets) pattern(name string) (*Pattern, error) {
	return s.compiled.Get(name, func() lazy.Result[*Pattern] { return lazy.Of(s.compile(name)) }).Split()
}

func (c *compiler) reference(node *yaml.Node) (clause, error) {
	name, err := scalar(node, "the name of a set")
	set := later(c, node, func() (*Pattern, error) { return c.sets.pattern(name) })
	c.lazy = append(c.lazy, func() error {
		compiled, err := set()
		if err != nil {
			return err
		}
		return compiled.Validate()
	})
	return &reference{set}, err
}
