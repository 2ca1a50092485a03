package outline

import (
	"strconv"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/ratchet/anchor"
)

// AnyTest stands for the terms of a test that compares only what its callers hand it.
const AnyTest = "(any test)"

// Offers returns what a unit may do for the protection of its callers, each
// with the terms that it is about. It reads no helper, and so is cheap.
func Offers(model *code.Model, unit *anchor.Unit) map[string]Terms {
	f, offers := Read(model, unit), map[string]Terms{}
	f.depth = maxDepth
	c := collector{filtering: true}.of(f)
	if unit.Name == "" {
		// The top level offers its constants.
		f.Walk(func(node *tsgo.Node) bool {
			if node.Kind == tsgo.KindVariableDeclaration {
				c.value(f, node.Initializer())
			}
			return true
		})
	} else {
		c.results(f)
		for _, site := range f.Sites() {
			c.terms[code.LastName(site.Name)+"()"] = true
			for _, input := range site.Inputs {
				c.value(f, input)
			}
		}
		// A helper refuses by throwing, or by what it returns.
		for way, tests := range map[string][]*Test{"throws": f.scan(f.Node, true), "leaves": f.scan(f.body(), false)} {
			for _, test := range tests {
				terms := test.Near()
				if len(terms.Sorted(IsTelling)) == 0 && test.Pattern() == Same {
					terms[AnyTest] = true
				}
				if shape, passes := test.Sense(); !test.Switched {
					offers[way+shape+strconv.Itoa(int(passes))] = terms
				}
			}
		}
	}
	for _, term := range c.terms.Sorted(IsTelling) {
		offers[term] = Terms{term: true}
	}
	return offers
}

// body returns the block of the unit's function, or the unit's node where it has none.
func (f *Frame) body() *tsgo.Node {
	if function := f.function(); tsgo.IsFunction(function) && function.Body() != nil {
		return function.Body()
	}
	return f.Node
}
