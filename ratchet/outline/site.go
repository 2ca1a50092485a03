package outline

import (
	"maps"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
	"prevent/ratchet/anchor"
)

// Site is a place where a function acts: a call, a write to a property, an attribute or a return.
type Site struct {
	Frame *Frame
	Node  *tsgo.Node
	// Name is "exec" or "user.delete" for a call, "href=" or "[]=" for a write, or "return".
	Name string
	// Inputs are the values that the site is given, without its callbacks.
	Inputs []*tsgo.Node

	terms, filters Terms
	tests          []*Test
	gravity        *int
}

// The names of sites that have none in the code.
const (
	Return   = "return"
	Callback = "(callback)"
)

// Sites returns the sites of the unit itself, in source order.
func (f *Frame) Sites() []*Site {
	if f.sites != nil {
		return f.sites
	}
	f.Walk(func(node *tsgo.Node) bool {
		if f.isLogging(node) {
			return false
		}
		if name, inputs := siteAt(f.File, node); name != "" {
			inputs = slices.DeleteFunc(slices.Clone(inputs), func(input *tsgo.Node) bool {
				return input == nil || tsgo.IsFunction(source.Unwrap(input))
			})
			f.sites = append(f.sites, &Site{Frame: f, Node: node, Name: name, Inputs: inputs})
		}
		return true
	})
	return f.sites
}

// HelperSites returns the sites of the functions that the unit calls or hands over, two calls deep.
func (f *Frame) HelperSites() []*Site {
	const maxSites = 2000
	var sites []*Site
	for _, site := range f.Sites() {
		if !isCall(site.Node) || len(sites) > maxSites {
			continue
		}
		for _, node := range append([]*tsgo.Node{site.Node}, site.Inputs...) {
			if helper := f.Helper(source.Unwrap(node)); helper != nil && (node == site.Node || !isCall(source.Unwrap(node))) {
				sites = append(sites, helper.Sites()...)
				if helper.depth < 2 {
					sites = append(sites, helper.HelperSites()...)
				}
			}
		}
	}
	return sites
}

func siteAt(file *source.File, node *tsgo.Node) (string, []*tsgo.Node) {
	switch node.Kind {
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		return calleeName(file, node.Expression()), node.Arguments()
	case tsgo.KindTaggedTemplateExpression:
		return calleeName(file, node.Tag()), []*tsgo.Node{node.Template()}
	case tsgo.KindJsxAttribute:
		return source.NameOf(node) + "=", []*tsgo.Node{node.Initializer()}
	case tsgo.KindReturnStatement:
		if node.Expression() != nil {
			return Return, []*tsgo.Node{node.Expression()}
		}
	case tsgo.KindBinaryExpression:
		if !tsgo.IsAssignmentOperator(node.Operator()) {
			break
		}
		if _, name, ok := source.Member(node.Left()); ok {
			if name == "exports" || name == "prototype" {
				break // these define, and do not act
			}
			return plainName(name) + "=", []*tsgo.Node{node.Right()}
		}
		if target := source.Unwrap(node.Left()); target.Kind == tsgo.KindElementAccessExpression {
			return "[]=", []*tsgo.Node{target.Key(), node.Right()}
		}
	default:
	}
	return "", nil
}

// calleeName returns the last one or two names of a callee that are not a local's.
func calleeName(file *source.File, callee *tsgo.Node) string {
	callee = source.Unwrap(callee)
	if object, name, ok := source.Member(callee); ok {
		if _, owner, ok := source.Member(file.Value(object)); ok {
			return plainName(owner) + "." + plainName(name)
		}
		if object.Kind == tsgo.KindIdentifier {
			// A module as a whole is no owner, since its functions may be imported one by one.
			if origin, ok := file.Origin(object); ok && origin.Name != "" {
				return anchor.OuterName(file, object) + "." + plainName(name)
			}
		}
		return plainName(name)
	}
	if callee.Kind != tsgo.KindIdentifier {
		return ""
	}
	if name := anchor.OuterName(file, callee); name != "" {
		return name
	}
	declaration := file.Declaration(callee)
	switch value := file.Value(callee); {
	case anchor.UnitsOf(file).At(declaration) != nil, tsgo.IsClass(declaration):
		return callee.Text()
	case declaration.Kind == tsgo.KindBindingElement && declaration.Parent.Kind == tsgo.KindObjectBindingPattern:
		return plainName(source.KeyOf(declaration))
	case value.Kind == tsgo.KindPropertyAccessExpression:
		return source.NameOf(value)
	case value.Kind == tsgo.KindCallExpression && code.LastName(source.DottedName(value)) == "promisify" && len(value.Arguments()) == 1:
		if wrapped := source.Unwrap(value.Arguments()[0]); file.Value(wrapped) != value {
			return code.LastName(source.DottedName(wrapped))
		}
	}
	return Callback
}

// Is reports whether the site has a name. `user.delete` is `delete`, but not `team.delete`.
func (s *Site) Is(name string) bool {
	bothQualified := strings.Contains(s.Name, ".") && strings.Contains(name, ".")
	return s.Name == name || code.LastName(s.Name) == code.LastName(name) && !bothQualified
}

// Terms returns all that the site's inputs are made of.
func (s *Site) Terms() Terms {
	if s.terms == nil {
		s.terms = s.gather(collector{helpers: true})
	}
	return s.terms
}

// OwnTerms is Terms without what helpers do inside.
func (s *Site) OwnTerms() Terms { return s.gather(collector{}) }

// Bypassing is OwnTerms without what passes through a call that stop accepts.
func (s *Site) Bypassing(stop func(callee string) bool) Terms {
	return s.gather(collector{stop: stop})
}

func (s *Site) gather(c collector) Terms {
	terms := c.of(s.Frame, s.Inputs...).terms
	if isCall(s.Node) {
		for i := range s.Inputs {
			terms[ArgumentTerm(i+1)] = true
		}
	}
	return terms
}

// IsFedBy reports whether a node of the same function is a part of the site's inputs.
func (s *Site) IsFedBy(node *tsgo.Node) bool {
	return collector{}.of(s.Frame, s.Inputs...).seen[visit{s.Frame, node}]
}

// Chain returns the terms of the calls chained onto the site and before it, as a query builder's are.
func (s *Site) Chain() Terms { return s.chain(collector{helpers: true}) }

func (s *Site) chain(c collector) Terms {
	top := s.Node
	for parent := source.Parent(top); (parent.Kind == tsgo.KindPropertyAccessExpression || isCall(parent)) &&
		source.Unwrap(parent.Expression()) == top; parent = source.Parent(top) {
		top = parent
	}
	if top == s.Node && !isCall(top) {
		return nil
	}
	return c.of(s.Frame, top).terms
}

// Near returns the few terms that say what some of the site's inputs are.
func (s *Site) Near(inputs ...*tsgo.Node) Terms {
	return collector{near: true}.of(s.Frame, inputs...).terms
}

// Inside returns the terms of what the site's callee does, where that is first-party.
func (s *Site) Inside() Terms {
	terms := Terms{}
	if isCall(s.Node) {
		if helper := s.Frame.Helper(s.Node); helper != nil {
			for _, site := range helper.Sites() {
				maps.Copy(terms, site.OwnTerms())
			}
		}
	}
	return terms
}

// IsConstant reports whether nothing but constants reach the site's first input.
func (s *Site) IsConstant() bool {
	return len(s.Inputs) == 0 || s.Frame.isConstant(s.Inputs[0]) && (!s.Is("insertAdjacentHTML") || s.Frame.isConstant(s.Inputs[len(s.Inputs)-1]))
}

// IsStatement reports whether the site is a call made only for its effect.
func (s *Site) IsStatement() bool {
	return s.Node.Kind == tsgo.KindCallExpression && code.User(s.Node).Kind == tsgo.KindExpressionStatement
}

// IsRoute reports whether the site registers a route or a middleware.
func (s *Site) IsRoute() bool {
	return s.Node.Kind == tsgo.KindCallExpression && (anchor.RouteName(s.Node) != "" || code.LastName(s.Name) == "use")
}
