package learn

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
	"prevent/ratchet/anchor"
	"prevent/ratchet/lock"
	"prevent/ratchet/outline"
)

// tally is the constructs of one side, and how often each shape occurs.
type tally struct {
	*anchor.Unit
	all   []outline.Construct
	count map[string]int
}

func tallyOf(unit *anchor.Unit) tally {
	t := tally{Unit: unit, all: outline.Constructs(unit), count: map[string]int{}}
	for _, construct := range t.all {
		t.count[construct.Shape]++
	}
	return t
}

// beyond returns the smallest pieces that this side has more of than the other, in source order.
func (t tally) beyond(other tally) []*tsgo.Node {
	var smallest []*tsgo.Node
	units := anchor.UnitsOf(t.File)
	for _, construct := range slices.Backward(t.all) {
		node := construct.Node
		if construct.Next != nil || t.count[construct.Shape] <= other.count[construct.Shape] || t.Name == "" && units.Around(node) != t.Unit {
			continue
		}
		// Children come after their parent, so the latest piece tells whether one differs too.
		if last := len(smallest) - 1; last < 0 || smallest[last].End() > node.End() {
			smallest = append(smallest, node)
		}
	}
	slices.Reverse(smallest)
	return slices.DeleteFunc(smallest, func(node *tsgo.Node) bool { return units.Owner(node) != t.Unit })
}

// literalWeight is that of a replaced pattern or secret, for which no other kind of lock will do.
const literalWeight = 3

type proposal struct {
	lock   lock.Lock
	at     *tsgo.Node
	weight int
}

// constructs is the last resort: it forbids the code that the fix replaced, or
// the gap into which it put a statement. Beside specific locks, it adds only
// the patterns and secret-like literals that were replaced.
func (c *change) constructs() {
	const maxLocks, maxLiterals = 2, 8
	if shapeOf(c.vuln.Unit) == shapeOf(c.fix.Unit) {
		return
	}
	vuln, fix := tallyOf(c.vuln.Unit), tallyOf(c.fix.Unit)
	added := fix.beyond(vuln)
	var proposals []proposal
	for _, node := range vuln.beyond(fix) {
		if slices.ContainsFunc(added, func(other *tsgo.Node) bool { return fix.File.TextOf(other) == vuln.File.TextOf(node) }) ||
			node.Kind == tsgo.KindObjectBindingPattern || node.Kind == tsgo.KindBindingElement && node.Initializer() == nil {
			continue // only what it is made from changed, or what is taken out of an object
		}
		if p, ok := c.replaced(node, fix, added); ok {
			if isRiskyLiteral(c.vuln, node) {
				p.weight, p.lock.Secret = literalWeight, node.Kind == tsgo.KindStringLiteral
			}
			proposals = append(proposals, p)
		}
	}
	proposals = append(proposals, c.inserted(vuln, fix)...)
	slices.SortStableFunc(proposals, func(a, b proposal) int { return b.weight - a.weight })

	explained := len(c.found) > 0
	if len(proposals) > 0 && explained {
		// The words that would have spoken for the last resort speak for what explains the change.
		best := slices.MaxFunc(c.found, func(a, b Lesson) int { return a.Weight - b.Weight }).Weight
		for i := range c.found {
			if best == 0 {
				c.found[i].Weight = min(1, proposals[0].weight)
			}
		}
		explained = best > 0 || proposals[0].weight < 2
	}
	kept, tried := len(c.found), 0
	for _, p := range proposals {
		switch count := len(c.found) - kept; {
		case p.weight == literalWeight && count < maxLiterals:
		case explained, p.weight == 0 && (len(c.found) > 0 || isRefactoring(vuln, fix) || !c.bearsOnSecurity()), count >= maxLocks, tried > maxLiterals+maxTries:
			return
		}
		tried++
		c.keep(p.lock, p.at, p.weight)
	}
}

// bearsOnSecurity reports whether the function speaks of security, is there to check or clean, or changes, runs or renders what it is given.
func (c *change) bearsOnSecurity() bool {
	return speaksOfSecurity(c.fix, c.fix.Node) > 0 || c.fix.Words.SanitizerStems.Begins(c.fix.Name) || c.fix.Words.CheckStems.Begins(c.fix.Name) ||
		slices.ContainsFunc(c.vuln.Sites(), func(site *outline.Site) bool { return site.Gravity() >= outline.Changing })
}

// replaced forbids a piece with enough around it to be no coincidence.
func (c *change) replaced(piece *tsgo.Node, fix tally, added []*tsgo.Node) (proposal, bool) {
	const enough = 6
	file, node := c.vuln.File, piece
	for node.Kind != tsgo.KindRegularExpressionLiteral && !isWhole(node) && size(node) < enough && node != c.vuln.Node {
		node = source.Parent(node)
	}
	if node == c.vuln.Node && node.Kind == tsgo.KindSourceFile || isModuleLoad(node) {
		return proposal{}, false
	}
	shape := outline.Shape(file, node)
	p := proposal{lock: lock.Lock{Kind: lock.Construct, Shape: shape, Others: fix.count[shape]}}
	p.weight = min(1, speaksOfSecurity(c.vuln, statementOf(piece)))
	if slices.ContainsFunc(c.vuln.Sites(), func(site *outline.Site) bool {
		overlaps := site.Node.Pos() < node.End() && node.Pos() < site.Node.End()
		return !site.IsRoute() && site.Gravity() == outline.Dangerous && (overlaps || site.IsFedBy(piece))
	}) {
		p.weight = 2
	}
	if len(added) > 0 {
		// The replacement is the new piece that lies as far into the function.
		offset := func(unit *anchor.Unit, n *tsgo.Node) int { return n.Pos() - unit.Node.Pos() }
		distance := func(n *tsgo.Node) int {
			return max(offset(fix.Unit, n), offset(c.vuln.Unit, piece)) - min(offset(fix.Unit, n), offset(c.vuln.Unit, piece))
		}
		p.at = slices.MinFunc(added, func(a, b *tsgo.Node) int { return distance(a) - distance(b) })
		p.weight = max(p.weight, min(1, speaksOfSecurity(c.fix, statementOf(p.at))))
	}
	shown := node
	if node.Kind == tsgo.KindRegularExpressionLiteral {
		shown = source.Parent(node)
	}
	text := c.vuln.Show(shown, false)
	for ; !strings.ContainsFunc(text, unicode.IsLetter) && shown.Parent != nil && shown != c.vuln.Node; text = c.vuln.Show(shown, false) {
		shown = shown.Parent
	}
	p.lock.Says = "the code that the fix replaced does not come back"
	if strings.ContainsFunc(text, unicode.IsLetter) {
		p.lock.Says = quote(text) + " does not come back as it was before the fix"
	}
	return p, true
}

// inserted forbids two statements to meet again where the fix put something between them.
func (c *change) inserted(vuln, fix tally) []proposal {
	var proposals []proposal
	for _, gap := range vuln.all {
		if gap.Next == nil || anchor.UnitsOf(vuln.File).Owner(gap.Node) != vuln.Unit || vuln.count[gap.Shape] <= fix.count[gap.Shape] {
			continue
		}
		first := outline.Shape(vuln.File, gap.Node)
		i := slices.IndexFunc(fix.all, func(other outline.Construct) bool {
			return other.Next != nil && other.Next != other.Node.Parent && outline.Shape(fix.File, other.Node) == first &&
				vuln.count[other.Shape] < fix.count[other.Shape]
		})
		if i < 0 || gap.Next != gap.Node.Parent && fix.count[outline.Shape(vuln.File, gap.Next)] == 0 {
			continue
		}
		statement := fix.all[i].Next
		l := lock.Lock{Kind: lock.Construct, Shape: gap.Shape, Others: fix.count[gap.Shape]}
		if shape := outline.Shape(fix.File, statement); vuln.count[shape] == 0 {
			l.Unless = shape
		}
		l.Says = fmt.Sprintf("%s stays after %s", quote(c.fix.Show(statement, true)), quote(c.fix.Show(fix.all[i].Node, false)))
		if !isModuleLoad(statement) && !declaresOnly(statement) {
			proposals = append(proposals, proposal{l, statement, speaksOfSecurity(c.fix, statement)})
		}
	}
	return proposals
}

// isRefactoring recognises a change that only names a value or inlines one.
func isRefactoring(vuln, fix tally) bool {
	balance, variables := map[string]int{}, 0
	for sign, t := range map[int]tally{-1: vuln, +1: fix} {
		for _, construct := range t.all {
			switch node := construct.Node; {
			case construct.Next != nil:
			case node.Kind == tsgo.KindVariableDeclaration:
				variables += sign
			case size(node) == 1:
				balance[construct.Shape] += sign
			default:
				balance[node.Kind.String()+memberName(node)] += sign
			}
		}
	}
	return variables != 0 && !slices.ContainsFunc(slices.Collect(maps.Values(balance)), func(count int) bool { return count != 0 })
}

func memberName(node *tsgo.Node) string {
	_, name, _ := source.Member(node)
	return name
}

// isRiskyLiteral recognises a regular expression that repeats or is anchored, and a string that stands as the default of a secret.
func isRiskyLiteral(frame *outline.Frame, node *tsgo.Node) bool {
	if node.Kind != tsgo.KindStringLiteral {
		return node.Kind == tsgo.KindRegularExpressionLiteral && strings.ContainsAny(node.Text(), "*+{^")
	}
	switch parent := source.Parent(node); parent.Kind {
	case tsgo.KindBinaryExpression:
		return code.IsFallback(parent) && frame.Words.SecretStems.Begins(frame.File.TextOf(parent))
	case tsgo.KindVariableDeclaration, tsgo.KindPropertyAssignment:
		return frame.SpeaksOfSecurity(parent.Name()) && frame.Words.SecretStems.Begins(source.NameOf(parent))
	default:
		return false
	}
}

func isModuleLoad(node *tsgo.Node) bool {
	found := false
	source.Walk(node, func(inner *tsgo.Node) bool {
		found = found || inner.Kind == tsgo.KindCallExpression && source.LoadedModule(inner) != nil
		return !found && inner.Kind != tsgo.KindBlock
	})
	return found
}

// declaresOnly recognises a statement that has no effect until something uses it.
func declaresOnly(statement *tsgo.Node) bool {
	return statement.Kind == tsgo.KindVariableStatement || statement.Kind == tsgo.KindClassDeclaration
}

func isWhole(node *tsgo.Node) bool {
	return tsgo.IsStatement(node) || node.Kind == tsgo.KindVariableDeclaration || node.Kind == tsgo.KindBlock
}

// statementOf returns the code around a piece whose words say what it is about.
func statementOf(node *tsgo.Node) *tsgo.Node {
	const maxLength = 300
	for !isWhole(node) && node.Parent != nil && node.Parent.End()-node.Parent.Pos() < maxLength {
		node = node.Parent
	}
	return node
}

func size(node *tsgo.Node) int {
	count := 0
	source.Walk(node, func(*tsgo.Node) bool {
		count++
		return true
	})
	return count
}
