package logic

import (
	"maps"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// sink is a write, with the principals in play where it happens.
type sink struct {
	// moves is false for a write that the lexicon does not know to move value.
	moves     bool
	call      code.Call
	name      string // as a message gives it
	arguments []*tsgo.Node
	function  *tsgo.Node
	frame     *frame
	// principals holds, by role, the first name that the code has for each.
	principals map[string]string
	// strangers are the names, given to the write, that look like principals and have no role.
	strangers []string
	hasAmount bool
}

func (s *sink) pairs() (pairs []pair) {
	roles := slices.Sorted(maps.Keys(s.principals))
	for i, a := range roles {
		for _, b := range roles[i+1:] {
			if s.frame.aliases[a] != b && s.frame.aliases[b] != a {
				pairs = append(pairs, pair{a, b})
			}
		}
	}
	return pairs
}

func (c *oracleChecker) sinks(file *code.Unit) (sinks []*sink) {
	writes := map[*tsgo.Node]code.Access{}
	for _, write := range file.Changes() {
		writes[write.Node] = write
	}
	for _, call := range file.Calls(file.File.Root()) {
		if s := c.sinkAt(file, call, writes[call.Node]); s != nil {
			sinks = append(sinks, s)
		}
	}
	return sinks
}

func (c *oracleChecker) sinkAt(file *code.Unit, call code.Call, access code.Access) *sink {
	if call.Node.Kind == tsgo.KindNewExpression {
		return nil
	}
	isAccess := access.Verb == code.Create || access.Verb == code.Update
	moves := c.Moves.Match(call.Name) && !c.Harmless.Match(call.Name) || isAccess && c.Ledgers.Within(access.Subject) ||
		c.Verbs.Match(call.Name) && c.Ledgers.Match(call.Name)
	if !moves && (!isAccess || !c.mayMatter(file, access)) {
		return nil
	}
	s := &sink{
		moves: moves, call: call, name: call.Name, arguments: call.Arguments(), function: code.OwningFunction(call.Node), principals: map[string]string{},
		frame: &frame{oracleLexicon: c.oracleLexicon, file: file, labels: map[string]string{}, aliases: map[string]string{}},
	}
	if isAccess {
		s.arguments = access.Arguments
		if access.Subject != call.Name {
			s.name = "the write to " + code.LastName(access.Subject)
		}
	}
	if isGiven := s.readArguments(); moves || s.hasAmount && isGiven {
		s.readScope()
	}
	s.findCounterparts()
	return s
}

// mayMatter reports whether a write that the lexicon cannot name stores an amount.
func (c *oracleChecker) mayMatter(file *code.Unit, write code.Access) bool {
	for property := range (&frame{file: file}).properties(write.Arguments) {
		if key := source.NameOf(property); c.Amounts.Match(key) {
			return true
		}
	}
	return slices.ContainsFunc(write.Arguments, func(argument *tsgo.Node) bool { return c.Amounts.Match(source.DottedName(argument)) })
}

// readArguments notes the amounts and principals that the write is given, and reports whether a key of it holds a principal.
func (s *sink) readArguments() (isGiven bool) {
	f := s.frame
	for property := range f.properties(s.arguments) {
		key, value := source.NameOf(property), source.Unwrap(code.PropertyValue(property))
		s.hasAmount = s.hasAmount || f.Amounts.Match(key)
		role := f.role(value)
		if keyRole, isKey := f.named([]string{key}); role == "" && isKey && source.DottedName(value) != "" {
			role = keyRole
			f.labels[f.spelling(value)] = role
		}
		switch {
		case role != "" && f.identifies(value, key):
			isGiven = true
			s.add(role, value)
		case role == "" && f.looksLikePrincipal(key) && !slices.Contains(s.strangers, key):
			s.strangers = append(s.strangers, key)
		}
	}
	for _, argument := range s.arguments {
		s.hasAmount = s.hasAmount || f.Amounts.Match(source.DottedName(argument))
		if role := f.role(argument); role != "" && (s.moves || f.identifies(argument, "")) {
			s.add(role, argument)
		}
	}
	return isGiven
}

func (s *sink) add(role string, node *tsgo.Node) {
	if s.principals[role] == "" {
		s.principals[role] = source.DottedName(node)
	}
}

// readScope adds the principals that the function declares or mentions on its way to the sink.
func (s *sink) readScope() {
	f, scope := s.frame, s.function
	if scope == nil {
		scope = f.file.File.Root()
	}
	var bare []*tsgo.Node
	source.Walk(scope, func(node *tsgo.Node) bool {
		if tsgo.IsType(node) || node.Pos() >= s.call.Node.End() || tsgo.IsFunction(node) && scope == f.file.File.Root() {
			return false
		}
		declares := node.Kind == tsgo.KindIdentifier && node.Parent.Name() == node &&
			slices.Contains([]tsgo.Kind{tsgo.KindParameter, tsgo.KindBindingElement, tsgo.KindVariableDeclaration}, node.Parent.Kind)
		if node.Kind == tsgo.KindCallExpression {
			s.readHandedOn(node)
		}
		if !declares && (node.Kind == tsgo.KindCallExpression || !code.IsReference(node)) {
			return true
		}
		if role := f.role(node); role != "" && (f.identifies(node, "") || f.isComparedWithPrincipal(node)) {
			s.add(role, node)
		} else if role != "" && declares {
			bare = append(bare, node)
		}
		return true
	})
	if len(s.principals) > 1 { // among other principals, a bare `referee` is one too
		for _, node := range bare {
			s.add(f.role(node), node)
		}
	}
	// `const referrerId = code.ownerId` is one principal with two roles.
	for alias, role := range f.aliases {
		if s.principals[role] != "" && f.aliases[role] == "" {
			delete(s.principals, alias)
		}
	}
}

// readHandedOn adds the principals in a parameter that is passed on whole: those that its type lists, and those that the callee compares.
func (s *sink) readHandedOn(node *tsgo.Node) {
	f := s.frame
	call, _ := code.CallAt(node)
	for _, argument := range call.Arguments() {
		if argument.Kind != tsgo.KindIdentifier || f.file.Known().Inert.Match(call.Name) {
			continue
		}
		parameter := f.file.File.Declaration(argument)
		if parameter == nil || parameter.Kind != tsgo.KindParameter {
			continue
		}
		if node == s.call.Node {
			for _, field := range fieldsOf(f.file, parameter.Type()) {
				if role, isKey := f.named([]string{source.NameOf(field)}); isKey {
					s.add(role, field.Name())
				}
			}
		} else if callee := f.file.Runs(call); callee.Node != nil {
			inner := f.enter(callee, call)
			source.Walk(callee.Node, func(part *tsgo.Node) bool {
				if code.IsReference(part) && inner.isComparedWithPrincipal(part) {
					s.add(inner.role(part), part)
				}
				return true
			})
		}
	}
}

// fieldsOf returns the members of an object type that is written out, or named in this file or an imported one.
func fieldsOf(file *code.Unit, annotation *tsgo.Node) []*tsgo.Node {
	if name := code.TypeName(annotation); name != nil {
		annotation = file.TypeNamed(name).Node
	}
	if annotation != nil && annotation.Kind == tsgo.KindTypeAliasDeclaration {
		annotation = annotation.Type()
	}
	if annotation != nil && (annotation.Kind == tsgo.KindTypeLiteral || annotation.Kind == tsgo.KindInterfaceDeclaration) {
		return annotation.Members()
	}
	return nil
}

// findCounterparts names the other side of a referral where the code calls it only the user or the partner.
func (s *sink) findCounterparts() {
	f := s.frame
	for _, role := range slices.Sorted(maps.Keys(f.Counterparts)) {
		other := f.Counterparts[role]
		if s.principals[role] == "" || s.principals[other] != "" || len(s.principals) > 1 {
			continue
		}
		party := f.partyOf(s.principals[role])
		for property := range f.properties(s.arguments) {
			value := source.Unwrap(code.PropertyValue(property))
			own := f.partyOf(source.DottedName(value))
			if f.role(value) == "" && f.identifies(value, "") && own != "" && (party == "" || party == own) {
				f.labels[f.spelling(value)] = other
				s.add(other, value)
				break
			}
		}
	}
}

// partyOf returns "user" for userId, session.user.id and referredByUserId.
func (l *oracleLexicon) partyOf(name string) string {
	words := strings.Fields(code.Words(name))
	for len(words) > 0 && l.Keys.Match(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	if len(words) > 0 && l.Parties.Match(words[len(words)-1]) {
		return words[len(words)-1]
	}
	return ""
}

// looksLikePrincipal recognises sponsorId, mentorId and hostUserId by their grammar.
func (l *oracleLexicon) looksLikePrincipal(name string) bool {
	words := strings.Fields(code.Words(name))
	if len(words) < 2 || !l.Keys.Match(words[len(words)-1]) {
		return false
	}
	noun := words[len(words)-2]
	if l.Parties.Match(noun) {
		return len(words) > 2 && noun == "user"
	}
	return !l.Things.Match(noun) && (strings.HasSuffix(noun, "er") || strings.HasSuffix(noun, "or") || strings.HasSuffix(noun, "ee"))
}
