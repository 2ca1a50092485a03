package outline

import (
	"maps"
	"strconv"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/ratchet/anchor"
)

// AnyTest stands for the terms of a test that compares only what its callers hand it.
const AnyTest = "(any test)"

// Offers returns what a unit may do for the protection of its callers, each
// with the terms that it is about. It reads no other file, and so is cheap.
func Offers(unit *anchor.Unit) map[string]Terms {
	f, offers := Read(nil, unit), map[string]Terms{}
	c := collector{helpers: true, filtering: true}
	c.start()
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
			c.terms[lastSegment(site.Name)+"()"] = true
			maps.Copy(c.terms, site.Filters())
		}
		for _, test := range f.scan(f.Node, true) {
			terms := test.Near()
			if len(terms.Sorted(IsTelling)) == 0 && !test.IsPresence() {
				terms[AnyTest] = true
			}
			if shape, passes := test.Sense(); !test.Switched {
				offers[shape+strconv.Itoa(int(passes))] = terms
			}
		}
	}
	for _, term := range c.terms.Sorted(IsTelling) {
		offers[term] = Terms{term: true}
	}
	return offers
}
