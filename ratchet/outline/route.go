package outline

import (
	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
	"prevent/ratchet/anchor"
)

// middleware returns a test for each layer that runs before node: those that its own file shows or, with
// everywhere, those of each place where the application serves it. There is no list where node is in no route.
func (f *Frame) middleware(node *tsgo.Node, everywhere bool) (lists [][]*Test) {
	for _, layers := range f.Code.LayersBefore(node, everywhere) {
		var tests []*Test
		for _, layer := range layers {
			if layer.Fields == "" && (layer.File != f.File || !layer.Node.Holds(node)) {
				tests = append(tests, f.layer(layer))
			}
		}
		lists = append(lists, tests)
	}
	return lists
}

// Mounts returns, for each place where the application serves the site, the middleware that comes first.
func (s *Site) Mounts() [][]*Test { return s.Frame.middleware(s.Node, true) }

func (f *Frame) layer(layer code.Ref) *Test {
	if layer.File != f.File {
		f = Read(f.Code.Model, anchor.UnitsOf(layer.File).Around(layer.Node))
	}
	test := &Test{Frame: f, Node: source.Unwrap(layer.Node), Guard: layer.Node, Role: Middleware}
	test.Switched = test.Helper() != nil && test.Helper().passesBySwitch() || f.isOptional(f.File.Value(layer.Node))
	return test
}

// wrappers returns the tests of what is put around a function, whether or not a framework knows it for a handler.
func (f *Frame) wrappers(node *tsgo.Node) (tests []*Test) {
	for _, layer := range f.Code.Wrappers(node) {
		// A decorator may as well describe, cache or route.
		name := code.LayerName(layer)
		if layer.Node.Parent.Kind != tsgo.KindDecorator || f.Words.CheckStems.Begins(name) || f.Words.SecurityStems.Begins(name) {
			tests = append(tests, f.layer(layer))
		}
	}
	return tests
}
