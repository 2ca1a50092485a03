package flow

import (
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/yamlfile"
)

// entrySpec is one item of a rule's list or of a set, as written. A bare string is its Pattern.
type entrySpec struct {
	Pattern   string
	Set       string
	Any       []yaml.Node
	Parameter *parameterSpec
	After     *string
	Without   []string
	Schema    names

	Value         names
	Unless        string
	Weak          bool
	Spliced       bool
	Deep          bool
	Local         bool
	Files         []string
	Constraints   map[string]struct{ Regex string }
	Follows       string
	UnlessFollows string `yaml:"unless_follows"`
}

// parameterSpec describes parameters. Every condition that is given must hold.
type parameterSpec struct {
	Index      *int
	Fields     names
	Named      names
	Beside     names
	Typed      names
	Decorated  names
	PassedTo   string `yaml:"passed_to"`
	ExportedAs names  `yaml:"exported_as"`
	Directive  string
	Public     bool
	Published  bool
	SchemaFrom names `yaml:"schema_from"`
}

// UnmarshalYAML takes one name for a list of one.
func (n *names) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*n = names{node.Value}
		return nil
	}
	return yamlfile.Decode(node, (*[]string)(n))
}

// options narrow or weaken an entry. Those of `any` and `set` pass to all that they hold.
type options struct {
	weak, spliced, deep, local bool
	files                      []string
	constraints                map[string]lazyRegexp
	follows, unlessFollows     string
}

type lazyRegexp func() (*regexp.Regexp, error)

func newRegexp(text string) lazyRegexp {
	return sync.OnceValues(func() (*regexp.Regexp, error) { return regexp.Compile(text) })
}

func (r lazyRegexp) matches(text string) bool {
	compiled, err := r()
	return err == nil && compiled.MatchString(text)
}

func (o options) under(outer options) options {
	o.weak, o.spliced, o.deep = o.weak || outer.weak, o.spliced || outer.spliced, o.deep || outer.deep
	o.local = o.local || outer.local
	if o.files == nil {
		o.files = outer.files
	}
	if o.constraints == nil {
		o.constraints = outer.constraints
	}
	if o.follows == "" {
		o.follows = outer.follows
	}
	if o.unlessFollows == "" {
		o.unlessFollows = outer.unlessFollows
	}
	return o
}

func (o *options) coversFile(name string) bool {
	return o.files == nil || slices.ContainsFunc(o.files, func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) })
}

// entry is a compiled entrySpec. It is one of: a term, a parameter (with the
// term of its passed_to), a set's name, after, without or schema.
type entry struct {
	options
	term, unless *term
	parameter    *parameterSpec
	set          string
	after        lazyRegexp
	without      []string
	schema       names
	// values name the captures that the entry is about.
	values []string
	// sets are those that the entry names.
	sets []string

	file string // "" in a manifest
	node *yaml.Node
}

func (e *entry) errorf(format string, args ...any) error {
	err := yamlfile.Errorf(e.node, format, args...)
	if e.file == "" {
		return err
	}
	return yamlfile.Place(e.file, err)
}

// readEntries compiles a list, with each `any` flattened.
func readEntries(file string, nodes []yaml.Node, outer options) ([]*entry, error) {
	var entries []*entry
	for i := range nodes {
		e := &entry{file: file, node: &nodes[i]}
		spec, err := readSpec(e.node)
		if err != nil {
			return nil, err
		}
		e.options = spec.options().under(outer)
		inner := []*entry{e}
		if spec.Any != nil {
			inner, err = readEntries(file, spec.Any, e.options)
		} else {
			err = e.compile(spec)
			e.sets = e.setsUsed()
		}
		if err != nil {
			return nil, err
		}
		entries = append(entries, inner...)
	}
	return entries, nil
}

func readSpec(node *yaml.Node) (*entrySpec, error) {
	spec := &entrySpec{Pattern: node.Value}
	if node.Kind != yaml.ScalarNode {
		if err := yamlfile.Decode(node, spec); err != nil {
			return nil, err
		}
	}
	given := []bool{spec.Pattern != "", spec.Set != "", spec.Any != nil, spec.Parameter != nil, spec.After != nil, spec.Without != nil, spec.Schema != nil}
	if len(slices.DeleteFunc(given, func(is bool) bool { return !is })) != 1 {
		return nil, yamlfile.Errorf(node, "expected a pattern, or exactly one of pattern, set, any, parameter, after, without, schema")
	}
	return spec, nil
}

func (s *entrySpec) options() options {
	o := options{weak: s.Weak, spliced: s.Spliced, deep: s.Deep, local: s.Local, files: s.Files, follows: s.Follows, unlessFollows: s.UnlessFollows}
	for name, constraint := range s.Constraints {
		if o.constraints == nil {
			o.constraints = map[string]lazyRegexp{}
		}
		o.constraints[name] = newRegexp(constraint.Regex)
	}
	return o
}

func (e *entry) compile(spec *entrySpec) (err error) {
	e.parameter, e.set, e.without, e.schema = spec.Parameter, spec.Set, spec.Without, spec.Schema
	if spec.After != nil {
		e.after = newRegexp(*spec.After)
	}
	pattern := spec.Pattern
	if e.parameter != nil {
		pattern = e.parameter.PassedTo
	}
	if pattern == "" {
		return nil
	}
	if e.term, err = parseTerm(pattern); err != nil {
		return e.errorf("pattern: %v", err)
	}
	if e.term.kind == termValue && e.term.set != "" && e.parameter == nil {
		e.set, e.term = e.term.set, nil
		return nil
	}
	e.values = e.defaultValues()
	if spec.Unless != "" {
		if e.unless, err = parseTerm(spec.Unless); err != nil {
			return e.errorf("unless: %v", err)
		}
	}
	all := capturesOf(e.term)
	for _, name := range slices.Concat(spec.Value, slices.Sorted(maps.Keys(spec.Constraints))) {
		if !slices.Contains(all, name) {
			return e.errorf("%s", yamlfile.Unknown("capture", name, all))
		}
	}
	switch {
	case spec.Value != nil:
		e.values = spec.Value
	case e.parameter != nil && (e.term.kind != termCall && e.term.kind != termNew || !slices.Contains(all, "FUNCTION")):
		return e.errorf("passed_to must be a call with $FUNCTION among its arguments")
	}
	return nil
}

// defaultValues are the captures among the arguments or on the right of `=`; where there are none, all captures.
func (e *entry) defaultValues() []string {
	free := func(terms ...*term) []string {
		return slices.DeleteFunc(capturesOf(terms...), func(name string) bool { return e.constraints[name] != nil })
	}
	t := e.term
	if t.kind == termNot {
		t = t.object
	}
	if values := free(t.parts...); len(values) > 0 {
		return values
	}
	return free(t)
}

func capturesOf(terms ...*term) (captures []string) {
	for _, t := range terms {
		t.walk(func(t *term) {
			if t.capture != "" && !slices.Contains(captures, t.capture) {
				captures = append(captures, t.capture)
			}
		})
	}
	return captures
}

// checkLazyParts compiles what matching would compile only when it came to it.
func (e *entry) checkLazyParts() error {
	for _, name := range slices.Sorted(maps.Keys(e.constraints)) {
		if _, err := e.constraints[name](); err != nil {
			return e.errorf("constraint on $%s: %v", name, err)
		}
	}
	if e.after != nil {
		if _, err := e.after(); err != nil {
			return e.errorf("after: %v", err)
		}
	}
	if i := slices.IndexFunc(e.files, func(glob string) bool { return !doublestar.ValidatePattern(glob) }); i >= 0 {
		return e.errorf("bad glob %q", e.files[i])
	}
	return nil
}

func (e *entry) setsUsed() []string {
	used := []string{e.set, e.follows, e.unlessFollows}
	for _, t := range []*term{e.term, e.unless} {
		t.walk(func(t *term) { used = append(used, t.set) })
	}
	return slices.DeleteFunc(used, func(name string) bool { return name == "" || name == setConstant })
}
