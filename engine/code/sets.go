package code

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"sync"

	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/yamlfile"
)

// The sets that the engine itself consults. One that no file defines is empty.
const (
	setConstant = "constant" // built in: a literal, or a name for one
	setText     = "text"     // built in: a string, or a list of them
	setFunction = "function" // built in: a function of the project

	SetHolders    = "holders"    // parameters whose fields are sources, and that are followed as a whole
	SetKeeps      = "keeps"      // calls that return their value with its fields
	SetPicks      = "picks"      // calls that return one element of their value
	SetConverts   = "converts"   // calls that return the whole of their value in another form
	SetExtracts   = "extracts"   // calls that return a part of their value
	SetFormats    = "formats"    // calls that fill a format string
	SetCallbacks  = "callbacks"  // calls that hand $VALUE, or each of $ITEMS, to $FUNCTION
	setWrappers   = "wrappers"   // calls that return a function or module that acts like $X
	setInjectors  = "injectors"  // calls that return an instance of the class $X
	SetParsers    = "parsers"    // calls that pass $X through $SCHEMA
	setAsserts    = "asserts"    // calls that throw unless $X is true
	setExits      = "exits"      // calls that do not return
	SetHarmless   = "harmless"   // calls that check nothing, though they may stand in a condition
	SetValidators = "validators" // middleware that checks a request against the schema that it is given
	SetTrusted    = "trusted"    // values that no outsider chooses, though their origin is out of sight
	SetLoaders    = "loaders"    // calls that return data from elsewhere without being awaited
	SetLookups    = "lookups"    // calls whose result is found by their arguments, and not made of them
	SetStates     = "states"     // calls that return a value and the function that sets it
	SetBoxes      = "boxes"      // calls that return an object with its content in `value`
	setEvents     = "events"     // parameters that are a request together with its answer
	SetCheckers   = "checkers"   // calls that may reject their value by throwing

	SetClosedSchemas = "closed-schemas" // schemas that let through only the fields that their captures list
	SetRefinements   = "refinements"    // schemas that let through only what $FUNCTION accepts
)

var engineSets = []string{
	SetHolders, SetKeeps, SetPicks, SetConverts, SetExtracts, SetFormats, SetCallbacks, setWrappers, setInjectors, SetParsers, setAsserts, setExits, SetHarmless, SetCheckers,
	SetValidators, setEvents, SetTrusted, SetLoaders, SetLookups, SetStates, SetBoxes, SetClosedSchemas, SetRefinements,
}

// set keeps its own fault, since a set that only pattern rules use need not be one that a flow can read.
type set struct {
	entries []*Entry
	err     error
}

func (k *Knowledge) readSets() (map[string]set, error) {
	files, err := k.setFiles()
	written := map[string]set{}
	for _, file := range files {
		var lists map[string][]yaml.Node
		err = cmp.Or(err, yamlfile.Place(file.Path, yamlfile.Decode(file.Root, &lists)))
		for name, list := range lists {
			entries, err := ReadEntries(file.Path, list, Options{})
			written[name] = set{append(written[name].entries, entries...), cmp.Or(written[name].err, yamlfile.Place(file.Path, err))}
		}
	}
	return written, err
}

// Check finds what is wrong with the sets that some entries name.
func (k *Knowledge) Check(entries []*Entry) error {
	return cmp.Or(k.Fault(), k.visit(entries, nil, anyEntry))
}

// Validate is Check, and also compiles what matching would compile only when it came to it.
func (k *Knowledge) Validate(entries []*Entry) error {
	return k.visit(entries, engineSets, func(e *Entry) error { return cmp.Or(e.checkLazyParts(), k.checkCycle(e)) })
}

// visit calls check on each of entries, and of the named sets, and of the sets that those lead to.
func (k *Knowledge) visit(entries []*Entry, named []string, check func(*Entry) error) error {
	written, err := k.sets()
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
				return queue[0].Errorf("%s", yamlfile.Unknown("set", name, slices.Sorted(maps.Keys(written))))
			}
			enqueue(name)
		}
		err = cmp.Or(err, check(queue[0]))
	}
	return err
}

func anyEntry(*Entry) error { return nil }

// Expand replaces each set's name by its entries. within names the sets being expanded.
func (k *Knowledge) Expand(entries []*Entry, within ...string) (flat []*Entry, err error) {
	const maxEntries = 20_000
	written, _ := k.sets()
	for _, e := range entries {
		if e.set == "" {
			flat = append(flat, e)
			continue
		}
		if slices.Contains(within, e.set) {
			return nil, e.Errorf("the set %q holds itself", e.set)
		}
		members, err := k.Expand(written[e.set].entries, append(within, e.set)...)
		if err != nil {
			return nil, err
		}
		isPlain := reflect.ValueOf(&e.Options).Elem().IsZero()
		for _, member := range members {
			if !isPlain {
				narrowed := *member
				narrowed.Options, member = member.under(e.Options), &narrowed
			}
			flat = append(flat, member)
		}
		if len(flat) > maxEntries {
			return nil, e.Errorf("more than the limit of %d entries", maxEntries)
		}
	}
	return flat, nil
}

// lazyTables indexes each set when asked. A rule that leads to a faulty set does not run, so the fault needs no report here.
func (k *Knowledge) lazyTables() map[string]func() *Table {
	written, _ := k.sets()
	tables := map[string]func() *Table{}
	for _, name := range slices.AppendSeq(slices.Clone(engineSets), maps.Keys(written)) {
		tables[name] = sync.OnceValue(func() *Table {
			entries, _ := k.Expand(written[name].entries, name)
			t := &Table{}
			t.Add(entries, 1)
			return t
		})
	}
	return tables
}

func (k *Knowledge) Table(name string) *Table {
	if table := k.tables()[name]; table != nil {
		return table()
	}
	return &Table{}
}

// checkCycle finds a set that holds itself.
func (k *Knowledge) checkCycle(e *Entry) (err error) {
	if e.set != "" {
		_, err = k.Expand([]*Entry{e})
	}
	return err
}
