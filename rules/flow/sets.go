package flow

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/yamlfile"
	"prevent/rules/pattern"
)

// The sets that the engine itself consults. One that no file defines is empty.
const (
	setConstant = "constant" // built in: a literal, or a name for one

	setHolders   = "holders"   // parameters whose fields are sources, and that are followed as a whole
	setKeeps     = "keeps"     // calls that return their value with its fields
	setPicks     = "picks"     // calls that return one element of their value
	setConverts  = "converts"  // calls that return the whole of their value in another form
	setExtracts  = "extracts"  // calls that return a part of their value
	setFormats   = "formats"   // calls that fill a format string
	setCallbacks = "callbacks" // calls that hand $VALUE, or each of $ITEMS, to $FUNCTION
	setWrappers  = "wrappers"  // calls that return a function or module that acts like $X
	setParsers   = "parsers"   // calls that pass $X through $SCHEMA
	setAsserts   = "asserts"   // calls that throw unless $X is true
	setExits     = "exits"     // calls that do not return
	setHarmless  = "harmless"  // calls that check nothing, though they may stand in a condition
	setCheckers  = "checkers"  // calls that may reject their value by throwing
)

var engineSets = []string{
	setHolders, setKeeps, setPicks, setConverts, setExtracts, setFormats, setCallbacks, setWrappers, setParsers, setAsserts, setExits, setHarmless, setCheckers,
}

// Sets are the named lists that rules share. They are read when first needed, and are safe for concurrent use.
type Sets struct {
	written func() (map[string]set, error)
	// engineFault is a fault in a set that the engine consults, which no rule can run without.
	engineFault func() error
	tables      func() map[string]func() *table
}

// set keeps its own fault, since a set that only pattern rules use need not be one that a flow can read.
type set struct {
	entries []*entry
	err     error
}

// NewSets returns the sets in the files that load gives. A name given again extends the set.
func NewSets(load func() ([]pattern.SetFile, error)) *Sets {
	s := &Sets{written: sync.OnceValues(func() (map[string]set, error) {
		files, err := load()
		written := map[string]set{}
		for i := 0; err == nil && i < len(files); i++ {
			err = readSetFile(files[i], written)
		}
		return written, err
	})}
	s.engineFault = sync.OnceValue(func() error { return s.visit(nil, engineSets, anyEntry) })
	s.tables = sync.OnceValue(s.lazyTables)
	return s
}

func readSetFile(file pattern.SetFile, written map[string]set) error {
	var lists map[string][]yaml.Node
	if err := yamlfile.Decode(file.Root, &lists); err != nil {
		return yamlfile.Place(file.Path, err)
	}
	for name, list := range lists {
		entries, err := readEntries(file.Path, list, options{})
		written[name] = set{append(written[name].entries, entries...), cmp.Or(written[name].err, yamlfile.Place(file.Path, err))}
	}
	return nil
}

// visit calls check on each of entries, and of the named sets, and of the sets that those lead to.
func (s *Sets) visit(entries []*entry, named []string, check func(*entry) error) error {
	written, err := s.written()
	queue := slices.Clone(entries)
	seen := map[string]bool{}
	enqueue := func(name string) {
		if !seen[name] {
			seen[name], queue, err = true, append(queue, written[name].entries...), cmp.Or(err, written[name].err)
		}
	}
	for _, name := range named {
		enqueue(name)
	}
	for ; err == nil && len(queue) > 0; queue = queue[1:] {
		for _, name := range queue[0].sets {
			if _, known := written[name]; !known {
				return queue[0].errorf("%s", yamlfile.Unknown("set", name, slices.Sorted(maps.Keys(written))))
			}
			enqueue(name)
		}
		err = cmp.Or(err, check(queue[0]))
	}
	return err
}

func anyEntry(*entry) error { return nil }

// expand replaces each set's name by its entries. within names the sets being expanded.
func (s *Sets) expand(entries []*entry, within ...string) (flat []*entry, err error) {
	const maxEntries = 20_000
	written, _ := s.written()
	for _, e := range entries {
		if e.set == "" {
			flat = append(flat, e)
			continue
		}
		if slices.Contains(within, e.set) {
			return nil, e.errorf("the set %q holds itself", e.set)
		}
		members, err := s.expand(written[e.set].entries, append(within, e.set)...)
		if err != nil {
			return nil, err
		}
		for _, member := range members {
			narrowed := *member
			narrowed.options = member.under(e.options)
			flat = append(flat, &narrowed)
		}
		if len(flat) > maxEntries {
			return nil, e.errorf("more than the limit of %d entries", maxEntries)
		}
	}
	return flat, nil
}

// lazyTables indexes each set when asked. A rule that leads to a faulty set does not run, so the fault needs no report here.
func (s *Sets) lazyTables() map[string]func() *table {
	written, _ := s.written()
	tables := map[string]func() *table{}
	for _, name := range slices.AppendSeq(slices.Clone(engineSets), maps.Keys(written)) {
		tables[name] = sync.OnceValue(func() *table {
			entries, _ := s.expand(written[name].entries, name)
			t := &table{}
			t.add(entries, 1)
			return t
		})
	}
	return tables
}

func (s *Sets) table(name string) *table { return s.tables()[name]() }

// checkCycle finds a set that holds itself.
func (s *Sets) checkCycle(e *entry) (err error) {
	if e.set != "" {
		_, err = s.expand([]*entry{e})
	}
	return err
}
