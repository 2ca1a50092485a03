package code

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/glob"
	"prevent/engine/plumbing/literal"
	"prevent/engine/plumbing/yamlfile"
)

// entrySpec is one item of a rule's list or of a set, as written. A bare string is its Pattern.
type entrySpec struct {
	Pattern   string
	Set       string
	Any       []yaml.Node
	Parameter *parameterSpec
	After     *string
	Then      string
	Text      string
	Without   []string
	Schema    Globs
	Unproven  bool

	Value         Globs
	Unless        string
	Weak          bool
	Spliced       bool
	Deep          bool
	Local         bool
	Application   *bool
	Doubt         string
	Note          bool
	Files         []string
	Uses          Globs
	Constraints   map[string]struct{ Regex string }
	Follows       string
	Within        string
	NotWithin     string `yaml:"not_within"`
	Before        string
	Field         Globs
	UnlessFollows string `yaml:"unless_follows"`
}

// parameterSpec describes parameters. Every condition that is given must hold.
type parameterSpec struct {
	Index      *int
	Fields     Globs
	Named      Globs
	Beside     Globs
	Typed      Globs
	Decorated  Globs
	PassedTo   string `yaml:"passed_to"`
	ExportedAs Globs  `yaml:"exported_as"`
	Directive  string
	Handles    Globs
	Input      Globs
	Untyped    bool
	Public     bool
	Published  bool
	SchemaFrom Globs `yaml:"schema_from"`
}

// UnmarshalYAML takes one name for a list of one.
func (n *Globs) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*n = Globs{node.Value}
		return nil
	}
	return yamlfile.Decode(node, (*[]string)(n))
}

// Options narrow or weaken an entry. Those of `any` and `set` pass to all that they hold.
type Options struct {
	Weak, spliced, Deep, Local bool
	files                      []string
	scope                      glob.List
	uses                       Globs
	application                *bool
	// Doubt words the doubt of a weak entry, with $X for the code that it matched.
	Doubt string
	// Note says that the doubt is so strong that the finding is only a note.
	Note        bool
	constraints map[string]LazyRegexp
	// within and notWithin are about the text that the value is put after; Before is that text for a call that builds no string.
	within, notWithin LazyRegexp
	Before            string
	// Field names the fields of the value that matter.
	Field                  Globs
	follows, unlessFollows string
}

type LazyRegexp func() (*literal.Regex, error)

func NewRegexp(text string) LazyRegexp {
	return sync.OnceValues(func() (*literal.Regex, error) { return literal.ParseWhole(text) })
}

func (r LazyRegexp) Matches(text string) bool {
	compiled, err := r()
	return err == nil && compiled.Matches(text)
}

func (o Options) under(outer Options) Options {
	o.Weak, o.spliced, o.Deep = o.Weak || outer.Weak, o.spliced || outer.spliced, o.Deep || outer.Deep
	o.Local, o.Note = o.Local || outer.Local, o.Note || outer.Note
	if o.files == nil {
		o.files, o.scope = outer.files, outer.scope
	}
	if o.uses == nil {
		o.uses = outer.uses
	}
	o.application, o.Doubt = cmp.Or(o.application, outer.application), cmp.Or(o.Doubt, outer.Doubt)
	if o.constraints == nil {
		o.constraints = outer.constraints
	}
	if !o.HasContext() {
		o.within, o.notWithin = outer.within, outer.notWithin
	}
	if o.Field == nil {
		o.Field = outer.Field
	}
	o.follows = cmp.Or(o.follows, outer.follows)
	o.unlessFollows = cmp.Or(o.unlessFollows, outer.unlessFollows)
	return o
}

// HasContext reports whether the entry counts only at some places in a text.
func (o *Options) HasContext() bool { return o.within != nil || o.notWithin != nil }

// FitsAfter reports whether the entry counts for a value that is put after a text.
func (o *Options) FitsAfter(before string) bool {
	return (o.within == nil || o.within.Matches(before)) && (o.notWithin == nil || !o.notWithin.Matches(before))
}

// Covers reports whether the entry counts in a file.
func (o *Options) Covers(u *Unit) bool {
	return (o.files == nil || o.scope.Match(u.File.Path)) &&
		(o.uses == nil || u.usesAny(o.uses)) && (o.application == nil || *o.application == u.Project.IsApplication(u.File.Path))
}

// Entry is a compiled entrySpec. It is one of: a term, a parameter (with the
// term of its passed_to), a set's name, after, without or schema.
type Entry struct {
	Options
	Term, unless *term
	Parameter    *parameterSpec
	set          string
	// After and Then are about the text on either side of a value in a string.
	After, Then LazyRegexp
	// Text makes a sink of each string that is built of pieces and matches, wherever it then goes.
	Text    LazyRegexp
	Without []string
	Schema  Globs
	// Unproven is the source of every value that cannot be shown to be safe.
	Unproven bool
	// Values name the captures that the entry is about.
	Values []string
	// sets are those that the entry names.
	sets []string

	file string // "" in a manifest
	node *yaml.Node
}

func (e *Entry) Errorf(format string, args ...any) error {
	err := yamlfile.Errorf(e.node, format, args...)
	if e.file == "" {
		return err
	}
	return yamlfile.Place(e.file, err)
}

// ReadEntries compiles a list, with each `any` flattened.
func ReadEntries(file string, nodes []yaml.Node, outer Options) ([]*Entry, error) {
	var entries []*Entry
	for i := range nodes {
		e := &Entry{file: file, node: &nodes[i]}
		spec, err := readSpec(e.node)
		if err != nil {
			return nil, err
		}
		e.Options = spec.options().under(outer)
		inner := []*Entry{e}
		if spec.Any != nil {
			inner, err = ReadEntries(file, spec.Any, e.Options)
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
	given := []bool{spec.Pattern != "", spec.Set != "", spec.Any != nil, spec.Parameter != nil, spec.After != nil, spec.Without != nil, spec.Schema != nil, spec.Unproven, spec.Text != ""}
	if len(slices.DeleteFunc(given, func(is bool) bool { return !is })) != 1 {
		return nil, yamlfile.Errorf(node, "expected a pattern, or exactly one of pattern, set, any, parameter, after, without, schema, unproven, text")
	}
	return spec, nil
}

func (s *entrySpec) options() Options {
	o := Options{Weak: s.Weak, spliced: s.Spliced, Deep: s.Deep, Local: s.Local, files: s.Files, uses: s.Uses, follows: s.Follows, unlessFollows: s.UnlessFollows}
	o.Before, o.Field, o.application, o.Doubt = s.Before, s.Field, s.Application, s.Doubt
	o.Weak, o.Note, o.scope = o.Weak || s.Doubt != "", s.Note, glob.Compile(s.Files)
	if s.Within != "" {
		o.within = NewRegexp(s.Within)
	}
	if s.NotWithin != "" {
		o.notWithin = NewRegexp(s.NotWithin)
	}
	for name, constraint := range s.Constraints {
		if o.constraints == nil {
			o.constraints = map[string]LazyRegexp{}
		}
		o.constraints[name] = NewRegexp(constraint.Regex)
	}
	return o
}

func (e *Entry) compile(spec *entrySpec) (err error) {
	e.Parameter, e.set, e.Without, e.Schema = spec.Parameter, spec.Set, spec.Without, spec.Schema
	e.Unproven = spec.Unproven
	if spec.After != nil {
		e.After = NewRegexp(*spec.After)
	}
	if spec.Then != "" {
		e.Then = NewRegexp(spec.Then)
	}
	if spec.Text != "" {
		e.Text = NewRegexp(spec.Text)
	}
	if spec.Unless != "" {
		if e.unless, err = parseTerm(spec.Unless); err != nil {
			return e.Errorf("unless: %v", err)
		}
	}
	pattern := spec.Pattern
	if e.Parameter != nil {
		pattern = e.Parameter.PassedTo
	}
	if pattern == "" {
		return nil
	}
	if e.Term, err = parseTerm(pattern); err != nil {
		return e.Errorf("pattern: %v", err)
	}
	if e.Term.Kind == termValue && e.Term.set != "" && e.Parameter == nil {
		e.set, e.Term = e.Term.set, nil
		return nil
	}
	e.Values = e.defaultValues()
	all := capturesOf(e.Term)
	for _, name := range slices.Concat(spec.Value, slices.Sorted(maps.Keys(spec.Constraints))) {
		if !slices.Contains(all, name) {
			return e.Errorf("%s", yamlfile.Unknown("capture", name, all))
		}
	}
	switch {
	case spec.Value != nil:
		e.Values = spec.Value
	case e.Parameter != nil && (e.Term.Kind != TermCall && e.Term.Kind != TermNew || !slices.Contains(all, "FUNCTION")):
		return e.Errorf("passed_to must be a call with $FUNCTION among its arguments")
	}
	return nil
}

// defaultValues are the captures among the arguments or on the right of `=`; where there are none, all captures.
func (e *Entry) defaultValues() []string {
	free := func(terms ...*term) []string {
		return slices.DeleteFunc(capturesOf(terms...), func(name string) bool { return e.constraints[name] != nil })
	}
	t := e.Term
	if t.Kind == TermNot {
		t = t.Object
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
func (e *Entry) checkLazyParts() error {
	for _, name := range slices.Sorted(maps.Keys(e.constraints)) {
		if _, err := e.constraints[name](); err != nil {
			return e.Errorf("constraint on $%s: %v", name, err)
		}
	}
	for i, regex := range []LazyRegexp{e.After, e.Then, e.within, e.notWithin, e.Text} {
		if regex == nil {
			continue
		}
		if _, err := regex(); err != nil {
			return e.Errorf("%s: %v", []string{"after", "then", "within", "not_within", "text"}[i], err)
		}
	}
	if i := slices.IndexFunc(e.files, func(pattern string) bool { return !doublestar.ValidatePattern(pattern) }); i >= 0 {
		return e.Errorf("bad glob %q", e.files[i])
	}
	return nil
}

func (e *Entry) setsUsed() []string {
	used := []string{e.set, e.follows, e.unlessFollows}
	for _, t := range []*term{e.Term, e.unless} {
		t.walk(func(t *term) { used = append(used, t.set) })
	}
	return slices.DeleteFunc(used, func(name string) bool {
		return name == "" || name == setConstant || name == setText || name == setFunction
	})
}

// IsOneOf reports whether the entry is a pattern of one of the kinds.
func (e *Entry) IsOneOf(kinds ...TermKind) bool {
	return e.Parameter == nil && e.Term != nil && slices.Contains(kinds, e.Term.Kind)
}
