// Package rewrite turns the `fix:` of a manifest into edits.
//
// A fix has a pattern rule of its own, which is matched around the finding's
// place. So it serves a detector of any kind, and applies only to the forms of
// the code whose meaning it is known to keep. docs/fixes.md gives the keys.
package rewrite

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	tsgo "github.com/microsoft/typescript-go/prevent"
	"gopkg.in/yaml.v3"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/engine/plumbing/textfile"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/source"
	"prevent/rules/pattern"
)

// wholeMatch names the matched code itself among the captures.
const wholeMatch = "MATCH"

// Templates are the alternatives of one `fix:`. The first that fits is used.
type Templates []*template

type template struct {
	Title string    `yaml:"title"`
	Match yaml.Node `yaml:"match"`
	// Packages are the libraries, of which the file must use one.
	Packages []string `yaml:"packages"`
	// Shell names the capture that holds a command line.
	Shell   string       `yaml:"shell"`
	SQL     *sqlSplit    `yaml:"sql"`
	Replace replacements `yaml:"replace"`
	// Add holds, by capture, the properties that an object gets unless it has them.
	Add map[string]map[string]string `yaml:"add"`
	// Imports holds the module of each name that the new code uses.
	Imports map[string]string `yaml:"imports"`
	// Define is a function in TypeScript that the new code calls.
	Define string `yaml:"define"`

	pattern *pattern.Pattern
}

// replacements hold the new code of each capture.
type replacements map[string]string

func (r *replacements) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*r = replacements{wholeMatch: node.Value}
		return nil
	}
	return node.Decode((*map[string]string)(r))
}

// Compile reads a `fix:`: the new code, one template, or a list. A template with no `match` uses the detector's rule.
func Compile(node, rule *yaml.Node, sets *pattern.Sets) (Templates, error) {
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		items = node.Content
	}
	var all Templates
	for _, item := range items {
		t := &template{Title: "Apply the detector's fix"}
		var err error
		if item.Kind == yaml.ScalarNode {
			t.Replace = replacements{wholeMatch: item.Value}
		} else if err = yamlfile.Decode(item, t); err != nil {
			return nil, err
		}
		switch {
		case t.Match.IsZero() && (rule.IsZero() || yamlfile.Value(rule, "flow") != nil):
			return nil, yamlfile.Errorf(item, `a fix needs a "match", unless the detector's rule is a pattern`)
		case len(t.Replace)+len(t.Add)+len(t.Packages) == 0:
			return nil, yamlfile.Errorf(item, `a fix needs "replace" or "add"`)
		case t.Match.IsZero():
			t.Match = *rule
		}
		if t.pattern, err = pattern.Compile(&t.Match, sets); err != nil {
			return nil, err
		}
		all = append(all, t)
	}
	return all, nil
}

// Validate parses the templates' example code now.
func (all Templates) Validate() error {
	for _, t := range all {
		if err := t.pattern.Validate(); err != nil {
			return err
		}
	}
	return nil
}

// In returns the function that gives the fix, or nil, for a finding in a file.
func (all Templates) In(unit *code.Unit) func(contract.Finding) *contract.Fix {
	file := unit.File
	patterns := make([]*pattern.Pattern, len(all))
	library := all.library(unit.Project, file)
	for i, t := range all {
		if (t.Packages == nil || library != "" && slices.Contains(t.Packages, library)) && (t.pattern.IsText() || file.Root() != nil) {
			patterns[i] = t.pattern
		}
	}
	found := pattern.Find(unit, patterns)
	return func(f contract.Finding) *contract.Fix {
		start, end := textfile.Offset(file.Text, f.Line, f.Column), textfile.Offset(file.Text, f.EndLine, f.EndColumn)
		for i, t := range all {
			if match := nearest(file, found[i].Matches, start, end); match != nil {
				if edits := t.edits(unit, match); len(edits) > 0 {
					return &contract.Fix{Title: t.Title, Edits: edits}
				}
			}
		}
		return nil
	}
}

// library returns which of the templates' packages a file uses: by its imports,
// or else by its package.json. It is "" where that leaves a choice of templates.
func (all Templates) library(project *source.Project, file *source.File) string {
	imported := func(name string) bool {
		return slices.ContainsFunc(file.Imports(), func(i source.Import) bool { return strings.HasPrefix(i.Specifier+"/", name+"/") })
	}
	for _, uses := range []func(string) bool{imported, func(name string) bool { return project.DependsOn(file.Path, name) }} {
		var used []string
		for _, t := range all {
			if i := slices.IndexFunc(t.Packages, uses); i >= 0 {
				used = append(used, t.Packages[i])
			}
		}
		if used = slices.Compact(used); len(used) == 1 {
			return used[0]
		} else if len(used) > 1 {
			break
		}
	}
	return ""
}

// nearest returns the innermost match around a span, with no function between the two.
func nearest(file *source.File, matches []*pattern.Match, start, end int) *pattern.Match {
	for _, match := range slices.Backward(matches) {
		from, to := match.Span(file)
		if from <= start && end <= to && (match.Node == nil || source.EnclosingFunction(match.Node) == source.EnclosingFunction(file.NodeAt(start, end))) {
			return match
		}
	}
	return nil
}

// A draft is one fix as it is put together.
type draft struct {
	unit *code.Unit
	file *source.File
	// captures are the parts that can be replaced; words hold the text of each `$NAME` and imported name.
	captures map[string]pattern.Value
	words    map[string]string
	splices  []splice
}

type splice struct {
	start, end int
	text       string
}

func (t *template) edits(unit *code.Unit, match *pattern.Match) (edits []contract.Edit) {
	d, file := newDraft(unit, match), unit.File
	ok := (t.Shell == "" || d.splitCommand(d.captures[t.Shell].Node)) && (t.SQL == nil || d.splitSQL(t.SQL))
	// In a page or a component, the end of the file and the line before a statement may be markup.
	declares := len(t.Imports) > 0 || t.Define != ""
	if !ok || declares && !isScript(file.Path) || !d.addImports(t) || !d.define(t.Define) {
		return nil
	}
	for name, code := range t.Replace {
		if !d.replace(name, d.fill(code)) {
			return nil
		}
	}
	for name, properties := range t.Add {
		if !d.addProperties(d.captures[name].Node, properties) {
			return nil
		}
	}
	slices.SortStableFunc(d.splices, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	for i, s := range d.splices {
		if i > 0 && s.start < d.splices[i-1].end {
			return nil
		}
		edit := contract.Edit{Text: s.text}
		edit.Line, edit.Column = file.Position(s.start)
		edit.EndLine, edit.EndColumn = file.Position(s.end)
		edits = append(edits, edit)
	}
	return edits
}

func newDraft(unit *code.Unit, match *pattern.Match) *draft {
	file := unit.File
	d := &draft{unit: unit, file: file, captures: map[string]pattern.Value{wholeMatch: match.Value}, words: map[string]string{}}
	if call := match.Node; call != nil && call.Kind == tsgo.KindCallExpression {
		d.captures["CALLEE"], d.words["$TYPES"] = pattern.Value{Node: call.Expression()}, ""
		if types := call.TypeArguments(); len(types) > 0 {
			d.words["$TYPES"] = "<" + file.Text[file.Start(types[0]):types[len(types)-1].End()] + ">"
		}
	}
	for _, capture := range match.Captures {
		d.captures[capture.Name] = capture.Value
	}
	for name, value := range d.captures {
		d.words["$"+name], d.words["$$$"+name] = value.Text(file), value.Text(file)
	}
	return d
}

var word = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\$\$)?\$[A-Z][A-Z0-9_]*|\w+`) })

// fill puts the captures and the imported names into new code.
func (d *draft) fill(code string) string {
	return word().ReplaceAllStringFunc(strings.TrimSpace(code), func(name string) string {
		if text, known := d.words[name]; known {
			return text
		}
		return name
	})
}

// replace is false for a capture that is not part of the match, as one that was found behind a variable.
func (d *draft) replace(name, code string) bool {
	value, captured := d.captures[name]
	if !captured {
		return false
	}
	start, end := value.Span(d.file)
	from, to := d.captures[wholeMatch].Span(d.file)
	if name == wholeMatch && value.Node != nil && needsParentheses(value.Node, code) {
		code = "(" + code + ")"
	}
	d.splices = append(d.splices, splice{start, end, code})
	return from <= start && end <= to
}

// needsParentheses reports whether code, put in place of node, would bind less tightly than what uses it.
func needsParentheses(node *tsgo.Node, code string) bool {
	statements := tsgo.Parse("_ = "+code, false).Root.Statements()
	if len(statements) != 1 || statements[0].Kind != tsgo.KindExpressionStatement || statements[0].Expression().Kind != tsgo.KindBinaryExpression {
		return false
	}
	kind := statements[0].Expression().Right().Kind
	loose := kind == tsgo.KindBinaryExpression || kind == tsgo.KindConditionalExpression
	switch user := node.Parent; user.Kind {
	case tsgo.KindPropertyAccessExpression, tsgo.KindElementAccessExpression, tsgo.KindCallExpression, tsgo.KindNonNullExpression:
		return user.Expression() == node && (loose || kind == tsgo.KindAwaitExpression || kind == tsgo.KindPrefixUnaryExpression)
	case tsgo.KindPrefixUnaryExpression, tsgo.KindAwaitExpression, tsgo.KindBinaryExpression:
		return loose
	default:
		return false
	}
}

// addProperties puts first in an object literal the properties that it lacks, so that a spread after them still wins.
func (d *draft) addProperties(object *tsgo.Node, properties map[string]string) bool {
	if object = source.Unwrap(object); object == nil || object.Kind != tsgo.KindObjectLiteralExpression || !d.captures[wholeMatch].Node.Holds(object) {
		return false
	}
	var added []string
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if !slices.ContainsFunc(object.Properties(), func(p *tsgo.Node) bool { return source.NameOf(p) == name }) {
			added = append(added, name+": "+d.fill(properties[name]))
		}
	}
	at, separator, last := d.file.Start(object)+1, ", ", ""
	if own := object.Properties(); len(own) > 0 {
		if space := d.file.Text[at:d.file.Start(own[0])]; strings.Contains(space, "\n") {
			separator = "," + space[strings.LastIndex(space, "\n"):]
		}
		at, last = d.file.Start(own[0]), separator
	}
	d.splices = append(d.splices, splice{at, at, strings.Join(added, separator) + last})
	return len(added) > 0
}
