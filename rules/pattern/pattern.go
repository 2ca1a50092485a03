// Package pattern matches code by example, and text by regular expression.
//
// A YAML rule becomes a tree of clauses (clause.go, keys.go), and each piece
// of example code in it a tree of terms (term.go). Both match by backtracking:
// each takes the rest of the match as a function, so a constraint that fails
// makes an earlier `any` or `$$$` try its next choice.
//
// Compile reads only the YAML. Example code is parsed when a file first holds
// its words, and Find tries a pattern only at nodes of its kind and name.
package pattern

import (
	"cmp"
	"fmt"
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"
	"gopkg.in/yaml.v3"

	"prevent/engine/code"
	"prevent/engine/plumbing/literal"
	"prevent/engine/source"
)

// maxSteps bounds the work of one pattern in one function or other top-level statement, and
// maxSpent how many of those in a file may use it all up.
const (
	maxSteps = 4_000_000
	maxSpent = 4
)

// Pattern is a rule without `flow`. It is safe for concurrent use.
type Pattern struct {
	root clause
	text bool
	// lazy holds the check of each part that Compile left for later.
	lazy []func() error
}

// Value is a piece of a file: a node, the nodes of a `$$$`, or plain text.
type Value struct {
	Node  *tsgo.Node
	Nodes []*tsgo.Node
	// text and start are set for plain text. With a Node, text is the name that it was imported by.
	text  string
	start int
}

// Span returns the offsets of the value in its file.
func (v Value) Span(file *source.File) (start, end int) {
	switch {
	case v.Node != nil:
		return file.Start(v.Node), v.Node.End()
	case len(v.Nodes) > 0:
		return file.Start(v.Nodes[0]), v.Nodes[len(v.Nodes)-1].End()
	}
	return v.start, min(v.start+len(v.text), len(file.Text))
}

// Text returns the value as it is written.
func (v Value) Text(file *source.File) string {
	if v.text != "" {
		return v.text
	}
	start, end := v.Span(file)
	return file.Text[start:end]
}

// Capture is the value of a metavariable or of a named group. Name has no `$`.
type Capture struct {
	Name string
	Value
}

// Match is a place where a pattern holds: the value it was tried at, or the capture that `at` names.
type Match struct {
	Value
	Captures []Capture
	// Label, Doubts and IsNote are what the keys label, doubt and note said.
	Label  string
	Doubts []string
	IsNote bool
}

func lookup(captures []Capture, name string) (Value, bool) {
	for _, capture := range captures {
		if capture.Name == name {
			return capture.Value, true
		}
	}
	return Value{}, false
}

// Compile reads a rule: example code, a mapping of keys, or a list of alternatives.
func Compile(node *yaml.Node, sets *Sets) (*Pattern, error) {
	return (&compiler{sets: sets, top: node}).pattern()
}

// Validate parses all the example code, expressions and sets that the pattern uses.
func (p *Pattern) Validate() error {
	for _, check := range p.lazy {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// IsText reports whether the pattern is found by regular expressions alone, in any text.
func (p *Pattern) IsText() bool { return p.text }

// next is the rest of a match.
type next func() bool

func done() bool { return true }

// search is the state of the matching in one file.
type search struct {
	unit     *code.Unit
	file     *source.File
	text     *literal.Text
	captures []Capture
	// steps is what is left for the statement that holds the node being tried.
	steps, spent int
	statement    *tsgo.Node
	// err ends the search. skipped only says that one node could not be judged.
	err, skipped error
}

func (s *search) first(c clause, at Value) (match *Match) {
	c.match(s, at, func() bool {
		match = s.result(at)
		return true
	})
	if s.err != nil || s.steps < 0 {
		return nil // a `not` that was cut short proves nothing
	}
	return match
}

// The captures in which `at`, `label`, `doubt` and `note` leave their word. No metavariable has such a name.
const (
	reported = "@"
	labelled = "="
	doubted  = "?"
	noted    = "-"
)

func (s *search) result(at Value) *Match {
	match := &Match{Value: at}
	for _, capture := range s.captures {
		switch capture.Name {
		case reported:
			match.Value = capture.Value
		case labelled:
			match.Label = capture.text
			match.Captures = append(match.Captures, Capture{"LABEL", capture.Value})
		case doubted:
			match.Doubts = append(match.Doubts, capture.text)
		case noted:
			match.IsNote = true
		default:
			match.Captures = append(match.Captures, capture)
		}
	}
	return match
}

// enter starts the count of steps anew for a statement that is not the last one entered.
func (s *search) enter(statement *tsgo.Node) {
	if s.statement != statement {
		s.statement, s.steps = statement, maxSteps
	}
}

// step counts one unit of work, and is false once there may be no more.
func (s *search) step() bool {
	if s.steps--; s.steps == -1 {
		err := fmt.Errorf("a pattern reached its limit of %d steps", maxSteps)
		if s.spent++; s.spent == maxSpent {
			s.fail(fmt.Errorf("%w %d times, and left the rest of the file", err, maxSpent))
		} else if s.statement != nil {
			err = fmt.Errorf("%w in the code that starts at line %d", err, s.file.Line(s.file.Start(s.statement)))
		}
		s.skipped = cmp.Or(s.skipped, err)
	}
	return s.err == nil && s.steps >= 0
}

func (s *search) fail(err error) bool {
	s.err = cmp.Or(s.err, err)
	return false
}

// bind gives name its value for the rest of the match. A name that has one must get the same code again.
func (s *search) bind(name string, value Value, rest next) bool {
	if name == "" {
		return rest()
	}
	if earlier, ok := lookup(s.captures, name); ok {
		return s.same(earlier, value) && rest()
	}
	return s.push(name, value, rest)
}

func (s *search) push(name string, value Value, rest next) bool {
	s.captures = append(s.captures, Capture{name, value})
	ok := rest()
	s.captures = s.captures[:len(s.captures)-1]
	return ok
}

func (s *search) same(a, b Value) bool {
	switch {
	case a.Node != nil && b.Node != nil:
		return SameCode(a.Node, b.Node) || s.sameName(a, b)
	case a.Nodes != nil && b.Nodes != nil:
		return slices.EqualFunc(a.Nodes, b.Nodes, SameCode)
	}
	return s.content(a) == s.content(b)
}

// sameName lets the key of `{"a": 1}` be the `a` of `x.a`.
func (s *search) sameName(a, b Value) bool {
	isKey := func(node *tsgo.Node) bool { return node.Kind == tsgo.KindIdentifier && tsgo.IsPropertyName(node) }
	return (isKey(a.Node) || isKey(b.Node)) && s.content(a) == s.content(b)
}

// content is what a regular expression sees of a value: of a string, what is between the quotes.
func (s *search) content(v Value) string {
	if value, ok := source.StringValue(v.Node); ok {
		return value
	}
	return v.Text(s.file)
}
