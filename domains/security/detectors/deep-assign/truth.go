package deepassign

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
	"prevent/rules/pattern"
)

// truth evaluates a condition for the assumed key.
func (a *assumption) truth(condition *tsgo.Node) truth {
	switch prover := a.prover(); {
	case prover.ByCondition(a.Unit, condition, false):
		return yes
	case prover.ByCondition(a.Unit, condition, true):
		return no
	}
	return unknown
}

// truthOfTest is truth for what the prover does not take apart. Any comparison with the key's text is taken to be about the key.
func (a *assumption) truthOfTest(test *tsgo.Node) truth {
	switch search, _, holdsIf := a.Search(test); {
	case search != nil:
		return a.truthOfCall(search) * truthOf(holdsIf)
	case test.Operator() == tsgo.KindAmpersandAmpersandToken:
		return a.truthOfAll(test)
	case test.Operator() == tsgo.KindInKeyword:
		if table := test.Right(); source.DottedName(a.Value(table)) == "Object.prototype" || source.Unwrap(table).Kind == tsgo.KindObjectLiteralExpression {
			return yes
		}
		return a.listedIn(test.Right())
	case test.Kind == tsgo.KindCallExpression:
		return a.truthOfCall(test)
	case test.Kind == tsgo.KindElementAccessExpression:
		return a.listedIn(test.Expression())
	}
	if equal, compares := code.Equality(test); compares {
		return a.equal(test.Left(), test.Right()) * truthOf(equal)
	}
	return unknown
}

// truthOfAll is yes where one part of an `&&` is and none is no: a guard with a further condition is still meant as one.
func (a *assumption) truthOfAll(junction *tsgo.Node) (all truth) {
	parts, _ := a.Parts(junction, true)
	for _, part := range parts {
		if _, known := a.operands[part.Node]; !known {
			a.operands[part.Node] = a.truth(part.Node)
		}
		if a.operands[part.Node] == no {
			return no
		}
		all = max(all, a.operands[part.Node])
	}
	return all
}

// listedIn is yes for an object that is written with the key, as a table of those to refuse.
func (a *assumption) listedIn(table *tsgo.Node) truth {
	if table = a.Value(table); table.Kind == tsgo.KindObjectLiteralExpression &&
		slices.ContainsFunc(table.Properties(), func(entry *tsgo.Node) bool { return pattern.Name(entry) == a.key || code.Has(entry, a.isKey) }) {
		return yes
	}
	return unknown
}

func (a *assumption) equal(left, right *tsgo.Node) truth {
	for _, pair := range [][2]*tsgo.Node{{left, right}, {right, left}} {
		one, other := source.Unwrap(pair[0]), a.Value(pair[1])
		text, _ := source.StringValue(other)
		switch {
		case a.isKey(other), source.DottedName(other) == "Object.prototype", pattern.Name(other) == "getPrototypeOf" && a.denotes(one):
			return yes
		case one.Kind == tsgo.KindTypeOfExpression && a.key == constructorKey && text != "" && a.denotes(one.Expression()):
			return truthOf(text == "function")
		}
	}
	return unknown
}

// denotes reports whether an expression is what the read gave.
func (a *assumption) denotes(node *tsgo.Node) bool {
	return a.MayBe(node, func(value *tsgo.Node) bool {
		return pattern.SameCode(value, a.read) || slices.Contains(a.results, value)
	})
}

func (a *assumption) truthOfCall(call *tsgo.Node) truth {
	name, functions := pattern.Name(call), a.functionsOf(call)
	switch {
	case slices.Contains([]string{"includes", "has", "indexOf", "test", "match"}, name) && a.mentionsKey(call):
		return yes
	case a.testsOwnership(call):
		return no
	case a.key == constructorKey && len(call.Arguments()) == 1 && a.denotes(call.Arguments()[0]):
		// A constructor is a function, which a test for an object refuses unless it names functions too.
		namesFunctions := func(f *tsgo.Node) bool {
			return code.Has(f.Body(), func(node *tsgo.Node) bool { return strings.HasSuffix(strings.ToLower(pattern.Name(node)), "function") })
		}
		if isTest := strings.HasPrefix(code.Words(name), "is ") && !strings.Contains(name, "Prim"); isTest && (name == "isArray" || !slices.ContainsFunc(functions, namesFunctions)) {
			return no
		}
		return unknown
	case len(functions) == 1:
		if !a.mentionsKey(functions[0]) {
			return unknown
		}
		return a.within(func() truth { return a.result(functions[0]) })
	}
	return a.truthByName(call)
}

// testsOwnership recognises hasOwn(object, key) in its forms, for the object that is read.
func (a *assumption) testsOwnership(call *tsgo.Node) bool {
	callee, arguments := code.CalleeOf(call), code.ArgumentsOf(call)
	if !slices.Contains(code.SplitWords(pattern.Name(callee)), "own") && pattern.Name(callee) != "has" || len(arguments) == 0 {
		return false
	}
	object := call.Arguments()[0]
	if len(call.Arguments()) == 1 {
		object, _, _ = source.Member(callee)
	}
	return object != nil && pattern.SameCode(object, a.read.Expression())
}

// result evaluates a predicate by the last return that the key can reach. Earlier ones may be for values that are no keys.
func (a *assumption) result(function *tsgo.Node) truth {
	for _, exit := range slices.Backward(code.ReturnsOf(function)) {
		if value := code.Returned(exit); value != nil && !a.prover().At(a.Ref(exit, "")) {
			return a.truth(value)
		}
	}
	return unknown
}

// truthByName trusts a function of another file that is named like a key check.
func (a *assumption) truthByName(call *tsgo.Node) truth {
	switch name := pattern.Name(call); {
	case !a.words.Keys.Begins(name) || strings.HasSuffix(name, "PrototypeOf"):
		return unknown
	case a.words.Rejects.Begins(name):
		return yes
	case a.words.Accepts.Begins(name):
		return no
	}
	return unknown
}
