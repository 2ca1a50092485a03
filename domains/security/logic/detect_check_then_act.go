package logic

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"prevent/engine/code"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/source"
)

// raceLexicon is detectors/check-then-act/lexicon.yaml, which describes each list.
type raceLexicon struct {
	Spendable, Locks, Claims, Saves, Transactions code.Names
	SingleUse                                     code.Names `yaml:"single-use"`
}

// CheckThenAct finds a balance, quota or one-time code that is read, checked and then spent in separate steps.
func CheckThenAct(d *detector.Detector) (detector.Check, error) {
	lex := &raceLexicon{}
	return func(p *detector.Pass) error {
		c := raceChecker{lex, p, p.Code}
		for _, write := range p.Code.Changes() {
			if source.EnclosingFunction(write.Node) != nil && write.Awaited() {
				c.judge(write)
			}
		}
		return nil
	}, loadLexicon(d, lex)
}

type raceChecker struct {
	*raceLexicon
	pass *detector.Pass
	file *code.Unit
}

// race is the check that a write relies on, and the read that the check relies on.
type race struct {
	what        string
	read, check *tsgo.Node
}

func (c *raceChecker) judge(write code.Access) {
	found := c.spendsField(write)
	if found.read == nil && write.Verb == code.Delete && c.SingleUse.Within(write.Subject) {
		found = c.spendsRecord(write)
	}
	if found.read == nil || c.isLocked(found.read, write.Node) {
		return
	}
	c.pass.Report(c.file.File, write.Node, contract.Finding{
		Message: fmt.Sprintf("%s is checked and then spent in a separate step, so requests sent together all pass the check", found.what),
		Trace: []contract.Step{
			c.file.StepAt(found.read, "read"), c.file.StepAt(found.check, "checked"), c.file.StepAt(write.Node, "spent"),
		},
	})
}

// spendsField finds a field that the write sets without condition, and that an earlier check read from the store.
func (c *raceChecker) spendsField(write code.Access) race {
	if write.Verb != code.Update {
		return race{}
	}
	for _, field := range c.fieldsSet(write) {
		if c.isConditionOn(write, field) {
			continue
		}
		isField := func(node *tsgo.Node) bool {
			if node.Kind == tsgo.KindPropertyAccessExpression {
				return code.Words(source.NameOf(node)) == code.Words(field)
			}
			return code.IsVariable(node) && code.Words(node.Text()) == code.Words(field)
		}
		for _, check := range c.checksBefore(write.Node) {
			var read *tsgo.Node
			c.file.Fed(check, func(node *tsgo.Node) bool {
				if isField(node) {
					read = c.readFeeding(node, nil)
				}
				return read != nil
			})
			if read != nil {
				return race{field, read, check}
			}
		}
	}
	return race{}
}

// spendsRecord finds a one-time record that is looked up, checked, and deleted without asking whether it was still there.
func (c *raceChecker) spendsRecord(write code.Access) race {
	throwsIfGone := c.Claims.Spells(write.Name) && write.Filters != nil
	if throwsIfGone || code.User(write.Node).Kind != tsgo.KindExpressionStatement || c.endsInRefusal(write.Node) {
		return race{}
	}
	for _, check := range c.checksBefore(write.Node) {
		if read := c.readFeeding(check, &c.SingleUse); read != nil {
			return race{"this one-time record", read, check}
		}
	}
	return race{}
}

// endsInRefusal recognises the clearing of an expired record.
func (c *raceChecker) endsInRefusal(write *tsgo.Node) bool {
	block := code.User(write).Parent
	return block.Parent != nil && block.Parent.Kind == tsgo.KindIfStatement && c.file.Refuses(block)
}

// fieldsSet returns the spendable fields that a write gives a value.
func (c *raceChecker) fieldsSet(write code.Access) (fields []string) {
	add := func(name string) {
		if c.Spendable.Match(name) && !slices.Contains(fields, name) {
			fields = append(fields, name)
		}
	}
	if _, assignments, ok := strings.Cut(write.SQL, " set "); ok {
		assignments, _, _ = strings.Cut(assignments, " where ")
		for assignment := range strings.SplitSeq(assignments, ",") {
			name, _, _ := strings.Cut(assignment, "=")
			add(strings.Trim(name, "\"` "))
		}
		return fields
	}
	for _, argument := range write.Arguments {
		source.Walk(argument, func(node *tsgo.Node) bool {
			if code.IsProperty(node) && !isReset(source.Unwrap(code.PropertyValue(node))) {
				add(source.NameOf(node))
			}
			return !slices.Contains(write.Filters, node) && !tsgo.IsFunction(node) && (!code.IsProperty(node) || source.NameOf(node) != "select")
		})
	}
	if record, method, ok := source.Member(write.Callee()); ok && c.Saves.Spells(method) { // user.balance -= n; await user.save()
		source.Walk(source.EnclosingFunction(write.Node), func(node *tsgo.Node) bool {
			if code.IsAssignment(node) && node.End() <= write.Node.Pos() {
				if object, name, ok := source.Member(node.Left()); ok && source.DottedName(object) == source.DottedName(record) {
					add(name)
				}
			}
			return true
		})
	}
	return fields
}

// isReset recognises `attempts: 0`, which spends nothing.
func isReset(value *tsgo.Node) bool {
	return value.Kind == tsgo.KindNumericLiteral && value.Text() == "0"
}

// isConditionOn reports whether the write's own condition tests the field, which makes check and write one step.
func (c *raceChecker) isConditionOn(write code.Access, field string) bool {
	if _, condition, ok := strings.Cut(write.SQL, " where "); ok {
		return slices.Contains(strings.FieldsFunc(condition, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }), field)
	}
	filters := write.Filters
	if filters == nil && len(write.Arguments) > 1 && write.Arguments[0].Kind == tsgo.KindObjectLiteralExpression {
		filters = write.Arguments[:1] // updateOne(filter, update)
	}
	return slices.ContainsFunc(filters, func(filter *tsgo.Node) bool {
		return code.Has(c.file.Value(filter), func(node *tsgo.Node) bool {
			text, _ := source.StringValue(node)
			if node.Kind == tsgo.KindIdentifier {
				text = node.Text()
			}
			return text == field || text == "version"
		})
	})
}

// checksBefore returns the conditions that decide whether the function gets to a write.
func (c *raceChecker) checksBefore(write *tsgo.Node) []*tsgo.Node {
	return conditionsOf(c.file.Before(write).Since(nil))
}

func conditionsOf(facts []code.Fact) (conditions []*tsgo.Node) {
	for _, fact := range facts {
		inner := conditionsOf(slices.Concat(fact.Branches...))
		if fact.Kind == code.Tested || fact.Kind == code.Either && len(inner) > 0 {
			conditions = append(conditions, fact.Node)
		}
		conditions = append(conditions, inner...)
	}
	return conditions
}

// readFeeding returns the read from a store that a value comes from, or nil. subjects, if given, says of what.
func (c *raceChecker) readFeeding(value *tsgo.Node, subjects *code.Names) (read *tsgo.Node) {
	c.file.Fed(value, func(node *tsgo.Node) bool {
		if call, ok := code.CallAt(node); ok {
			access, ok := c.file.AccessOf(call)
			if ok && access.Verb == code.Read && access.Awaited() && (subjects == nil || subjects.Within(access.Subject)) {
				read = node
			}
		}
		return read != nil
	})
	return read
}

// isLocked reports whether read and write share a transaction or a lock.
func (c *raceChecker) isLocked(read, write *tsgo.Node) bool {
	function := source.EnclosingFunction(read)
	for node := read; node != nil; node = node.Parent {
		if call, ok := code.CallAt(node); ok && c.Locks.Within(call.Name) && (node == read || node.Holds(write)) {
			return true
		}
	}
	call, _ := code.CallAt(read)
	if root, _, _ := strings.Cut(code.Words(call.Name), " "); c.Transactions.Spells(root) || c.Locks.In(read) {
		return true // in a transaction that the caller opened
	}
	return function != nil && slices.ContainsFunc(c.file.Calls(function), func(earlier code.Call) bool {
		if earlier.Node.End() > read.Pos() || slices.ContainsFunc(earlier.Arguments(), tsgo.IsFunction) {
			return false
		}
		statement := ""
		if len(earlier.Arguments()) > 0 {
			statement, _ = source.StringValue(earlier.Arguments()[0])
		}
		return c.Locks.Within(earlier.Name) || strings.EqualFold(statement, "begin")
	})
}
