// Package deepassign finds merges and path setters that can be led into Object.prototype.
//
// Such code descends: it reads object[key], and what it read becomes the next
// object, by a loop, a reduce or a recursion. If a key can be "__proto__", or
// "constructor" and then "prototype", the descent arrives at a prototype, and
// the next object[key] = value changes every object in the process.
//
// One step is enough where a caller chooses both keys (sections.go).
//
// So each read with a computed key is followed through the file (reach.go),
// along the paths that stay open when the key is one of those (guard.go).
// A descent by keys that the program itself spells is spared (keys.go).
package deepassign

import (
	"fmt"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/source"
	"prevent/ratchet"
	"prevent/rules/pattern"
)

// maxSteps bounds the work on one file.
const maxSteps = 3_000_000

// lexicon holds the stems that name a key check which the file does not define, and those that name a setter.
type lexicon struct{ Accepts, Rejects, Setters, Keys code.Names }

// New returns the check.
func New(d *detector.Detector) (detector.Check, error) {
	var words lexicon
	if err := d.DecodeOptions(&words); err != nil {
		return nil, err
	}
	return func(p *detector.Pass) error {
		reads := computedReads(p.Code)
		if len(reads) == 0 {
			return nil
		}
		// The ratchet may know a descent by any of its lines.
		everyLine := slices.ContainsFunc(p.Ratchet, func(entry ratchet.Entry) bool { return strings.HasPrefix(entry.Symbol, d.ID+":") })
		g := newGraph(p.Code, words)
		if g.reportDescents(p, reads, everyLine); g.steps > maxSteps {
			p.Gap(p.File.Path, fmt.Sprintf("the limit of %d steps was reached", maxSteps))
		}
		return nil
	}, nil
}

// reportDescents reports the last write of each function. With everyLine, it reports each step and write of a descent.
func (g *graph) reportDescents(p *detector.Pass, reads []*tsgo.Node, everyLine bool) {
	reported, written := map[int]bool{}, map[*tsgo.Node]bool{}
	report := func(node *tsgo.Node, finding contract.Finding) {
		if line := g.Ref(node, "").Line(); !reported[line] {
			reported[line] = true
			p.Report(p.File, node, finding)
		}
	}
	for _, key := range []string{protoKey, constructorKey} {
		for _, read := range reads {
			if g.steps > maxSteps {
				return
			}
			writes := g.pollutingWrites(read, key)
			if len(writes) == 0 || g.isProgramsOwn(g.Ref(keyOf(read), "")) {
				continue
			}
			slices.SortFunc(writes, func(a, b *tsgo.Node) int { return b.Pos() - a.Pos() })
			for _, write := range writes {
				if function := source.EnclosingFunction(write); everyLine || !written[function] {
					written[function] = true
					report(write, g.writeFinding(read, write, key))
				}
			}
			// Strangers choose the keys of a published package, so the step that has to check them is marked too.
			if everyLine || g.isLibrary() {
				report(read, contract.Finding{Message: "with " + hostile(key) + ", this descends into Object.prototype, which is then written to"})
			}
		}
	}
}

func hostile(key string) string {
	if key == constructorKey {
		return `the keys "constructor" and "prototype"`
	}
	return `the key "__proto__"`
}

func (g *graph) writeFinding(read, write *tsgo.Node, key string) contract.Finding {
	effect := "writes to Object.prototype, and so to every object"
	if write.Kind == tsgo.KindDeleteExpression {
		effect = "deletes from Object.prototype, and so from every object"
	}
	return contract.Finding{
		Message: "with " + hostile(key) + ", this " + effect,
		Trace:   []contract.Step{g.StepAt(read, "descends by a key that is not checked")},
	}
}

// computedReads returns the reads with a key that may be any text, if the file also has such a write.
func computedReads(u *code.Unit) (reads []*tsgo.Node) {
	anyWrite := false
	source.Walk(u.File.Root(), func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindElementAccessExpression {
			assignment := assignmentTo(node)
			anyWrite = anyWrite || (assignment != nil || isDeleted(node)) && isAnyText(u, keyOf(node))
			if assignment == nil || assignment.Operator() != tsgo.KindEqualsToken {
				reads = append(reads, node)
			}
		}
		anyWrite = anyWrite || isAssignCall(u, node)
		return true
	})
	if !anyWrite {
		return nil
	}
	return slices.DeleteFunc(reads, func(read *tsgo.Node) bool { return !isAnyText(u, keyOf(read)) })
}

func isDeleted(access *tsgo.Node) bool {
	return source.Parent(access).Kind == tsgo.KindDeleteExpression
}

// isAssignCall recognises `Object.assign(object, {[key]: value})`, `Reflect.set(object, key, value)` and its kin.
func isAssignCall(u *code.Unit, node *tsgo.Node) bool {
	if node.Kind != tsgo.KindCallExpression {
		return false
	}
	if len(node.Arguments()) == 3 {
		name := pattern.Name(node)
		return (name == "set" || name == "defineProperty") &&
			slices.Contains([]string{"Reflect." + name, "Object." + name}, source.DottedName(node)) && isAnyText(u, source.Unwrap(node.Arguments()[1]))
	}
	return len(node.Arguments()) == 2 && node.Arguments()[1].Kind == tsgo.KindObjectLiteralExpression &&
		source.DottedName(node) == "Object.assign" &&
		code.HasKind(node, tsgo.KindComputedPropertyName)
}

func keyOf(access *tsgo.Node) *tsgo.Node {
	return source.Unwrap(access.Key())
}

// assignmentTo returns the assignment whose target is node, or nil.
func assignmentTo(node *tsgo.Node) *tsgo.Node {
	parent := source.Parent(node)
	if code.IsAssignment(parent) && source.Unwrap(parent.Left()) == node {
		return parent
	}
	return nil
}

// isAnyText is false for a key that is fixed, a number or a symbol.
func isAnyText(u *code.Unit, key *tsgo.Node) bool {
	if u.IsConstant(key) {
		return false
	}
	looksUp := func(value *tsgo.Node) bool { return value.Kind == tsgo.KindElementAccessExpression }
	return u.MayBe(key, looksUp) || !u.MayBe(key, func(value *tsgo.Node) bool { return isNotText(u.File, value) })
}

// numbers are the calls that give one.
var numbers = []string{"Number", "parseInt", "indexOf", "lastIndexOf", "findIndex", "charCodeAt", "floor", "ceil", "round"}

func isNotText(file *source.File, value *tsgo.Node) bool {
	switch value.Kind {
	case tsgo.KindNumericLiteral, tsgo.KindPrefixUnaryExpression, tsgo.KindPostfixUnaryExpression, tsgo.KindTemplateExpression:
		return true
	case tsgo.KindBinaryExpression:
		return isArithmetic(value)
	case tsgo.KindIdentifier:
		declaration := file.Declaration(value)
		return declaration != nil && declaration.Kind == tsgo.KindParameter &&
			declaration.Type() != nil && declaration.Type().Kind == tsgo.KindNumberKeyword
	default:
		return slices.Contains(numbers, pattern.Name(value)) && value.Kind == tsgo.KindCallExpression || pattern.Name(value) == "length" || strings.HasPrefix(source.DottedName(value), "Symbol")
	}
}

// isArithmetic spares `key + ""`, which only makes a string.
func isArithmetic(binary *tsgo.Node) bool {
	if binary.Operator() == tsgo.KindPlusToken {
		return !slices.ContainsFunc([]*tsgo.Node{binary.Left(), binary.Right()}, func(operand *tsgo.Node) bool {
			text, ok := source.StringValue(operand)
			return ok && text == ""
		})
	}
	return slices.Contains([]tsgo.Kind{tsgo.KindMinusToken, tsgo.KindAsteriskToken, tsgo.KindPercentToken}, binary.Operator())
}

// pollutingWrites returns the writes to what a read gives, if the read is a step of a descent that key can take.
func (g *graph) pollutingWrites(read *tsgo.Node, key string) []*tsgo.Node {
	if g.isOwnKey(read) {
		return nil
	}
	reached := g.reach(read, &assumption{graph: g, key: key, read: read, operands: map[*tsgo.Node]truth{}})
	repeats := slices.Contains(reached[1:], source.Unwrap(read.Expression()))
	if !repeats && (key != protoKey || !g.isLibrary() || !g.isGiven(keyOf(read)) || g.hasNoPrototype(read.Expression())) {
		return nil
	}
	var values, containers []*tsgo.Node
	for _, node := range reached {
		access := source.Parent(node)
		if repeats && isAssignCall(g.Unit, access) && source.Unwrap(access.Arguments()[0]) == node {
			values = append(values, access)
		}
		if access.Kind != tsgo.KindElementAccessExpression || source.Unwrap(access.Expression()) != node || !isAnyText(g.Unit, keyOf(access)) {
			continue
		}
		switch assignment := assignmentTo(access); {
		case g.isOwnKey(access):
		case !repeats:
			if assignment != nil && g.setsEntry(read, assignment) {
				values = append(values, assignment)
			}
		case isDeleted(access):
			values = append(values, source.Parent(access))
		case assignment == nil:
		case makesContainer(assignment):
			containers = append(containers, assignment)
		default:
			values = append(values, assignment)
		}
	}
	switch {
	case len(containers) > 0 && !slices.ContainsFunc(containers, makesOrdinaryObject):
		return nil // objects with no prototype lead to none
	case len(values) == 0:
		return containers
	}
	return values
}

// makesContainer recognises `object[key] = {}` and its variants, which prepare the next step of a descent.
func makesContainer(assignment *tsgo.Node) bool {
	var isEmpty func(*tsgo.Node) bool
	isEmpty = func(node *tsgo.Node) bool {
		switch node = source.Unwrap(node); node.Kind {
		case tsgo.KindObjectLiteralExpression:
			return len(node.Properties()) == 0
		case tsgo.KindArrayLiteralExpression:
			return len(node.Elements()) == 0
		case tsgo.KindConditionalExpression:
			return isEmpty(node.Then()) && isEmpty(node.Else())
		case tsgo.KindBinaryExpression:
			return isEmpty(node.Right())
		default:
			return node.Kind == tsgo.KindCallExpression && source.DottedName(node) == "Object.create"
		}
	}
	return isEmpty(assignment.Right())
}

func makesOrdinaryObject(assignment *tsgo.Node) bool {
	return !code.Has(assignment, func(node *tsgo.Node) bool {
		return node.Kind == tsgo.KindNullKeyword && node.Parent.Kind == tsgo.KindCallExpression
	})
}

// isOwnKey reports whether the key was listed from the very object that it is used on, as in a walk.
func (g *graph) isOwnKey(access *tsgo.Node) bool {
	listed := g.listedFrom(keyOf(access))
	return listed != nil && pattern.SameCode(listed, access.Expression())
}

// listedFrom returns the object whose keys a variable runs through, or nil.
func (g *graph) listedFrom(key *tsgo.Node) *tsgo.Node {
	if key = g.Value(key); key.Kind == tsgo.KindElementAccessExpression {
		return g.keysOf(key.Expression())
	}
	if key.Kind != tsgo.KindIdentifier || g.File.Declaration(key) == nil {
		return nil
	}
	declaration := g.File.Declaration(key)
	for _, write := range g.File.Writes(declaration) {
		if loop := write.Parent; loop.Kind == tsgo.KindForInStatement && loop.Holds(key) {
			return loop.Expression()
		}
	}
	declaration, _ = code.Destructured(declaration)
	switch holder := declaration.Parent.Parent; {
	case holder == nil:
	case holder.Kind == tsgo.KindForInStatement:
		return holder.Expression()
	case holder.Kind == tsgo.KindForOfStatement:
		return g.keysOf(holder.Expression())
	case declaration.Kind == tsgo.KindParameter && holder.Kind == tsgo.KindCallExpression:
		if first := holder.Arguments(); len(first) > 1 && first[1] == declaration.Parent {
			return first[0] // each(object, (value, key) => …)
		}
		if list, _, ok := source.Member(holder.Expression()); ok {
			return g.keysOf(list)
		}
	}
	return nil
}

// keysOf returns the object in `Object.keys(object)` or the like. An array stands for itself, as its callbacks get its indexes.
func (g *graph) keysOf(list *tsgo.Node) *tsgo.Node {
	value := g.Value(list)
	for value.Kind == tsgo.KindCallExpression {
		object, method, _ := source.Member(value.Expression())
		if method != "sort" && method != "filter" {
			if len(value.Arguments()) == 1 && method != "split" {
				return value.Arguments()[0]
			}
			break
		}
		value = g.Value(object)
	}
	return list
}
