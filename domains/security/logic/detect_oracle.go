package logic

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/plumbing/yamlfile"
)

// oracleLexicon is detectors/oracle/lexicon.yaml, which describes each list.
type oracleLexicon struct {
	Roles                                                                   roleNames
	Conflicts                                                               conflicts
	Counterparts                                                            map[string]string
	Keys, Parties, Moves, Verbs, Ledgers, Harmless, Amounts, Guards, Things code.Names
	// Referrals is no longer used, and is still accepted in a policy.
	Referrals code.Names

	predicates *code.Names
	order      []string // the roles, sorted
}

// roleNames and conflicts add to what they hold, like Names.
type (
	roleNames map[string]*code.Names
	conflicts []pair
)

func (r roleNames) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return yamlfile.Errorf(node, "roles maps each role to its names")
	}
	for entry := range slices.Chunk(node.Content, 2) {
		role := entry[0].Value
		if r[role] == nil {
			r[role] = &code.Names{}
		}
		if err := r[role].UnmarshalYAML(entry[1]); err != nil {
			return err
		}
	}
	return nil
}

func (c *conflicts) UnmarshalYAML(node *yaml.Node) error {
	var pairs [][]string
	if err := yamlfile.Decode(node, &pairs); err != nil {
		return err
	}
	for i, roles := range pairs {
		if len(roles) != 2 {
			return yamlfile.Errorf(node.Content[i], "a conflict is a list of two roles")
		}
		*c = append(*c, pairOf(roles[0], roles[1]))
	}
	return nil
}

// pair is two roles, sorted.
type pair [2]string

func pairOf(a, b string) pair { return pair{min(a, b), max(a, b)} }

func (p pair) String() string { return p[0] + "|" + p[1] }

// Oracle finds self-dealing: value that moves between two principals whom nothing has shown to differ.
func Oracle(d *detector.Detector) (detector.Check, error) {
	lex := &oracleLexicon{Roles: roleNames{}}
	if err := loadLexicon(d, lex); err != nil {
		return nil, err
	}
	lex.predicates = &code.Lists[code.Vocabulary](d.Knowledge).Predicates
	lex.order = slices.Sorted(maps.Keys(lex.Roles))
	return func(p *detector.Pass) error {
		c := oracleChecker{oracleLexicon: lex, pass: p}
		for _, s := range c.sinks(p.Code) {
			c.judge(s)
		}
		return nil
	}, nil
}

type oracleChecker struct {
	*oracleLexicon
	pass *detector.Pass
}

func (c *oracleChecker) judge(s *sink) {
	pairs := s.pairs()
	if !s.moves || len(pairs) == 0 {
		c.reportUnnamed(s)
		return
	}
	var guarded, open []pair
	for _, p := range pairs {
		if c.proves(s, p, false).held {
			guarded = append(guarded, p)
		} else {
			open = append(open, p)
		}
	}
	for _, p := range open {
		if guarded == nil && !slices.Contains(c.Conflicts, p) || c.leftToCallee(s, p, guarded != nil) {
			continue
		}
		if hopeful := c.proves(s, p, true); hopeful.held {
			c.gap(s, fmt.Sprintf("cannot tell whether %s guards %s: its code was not found", hopeful.unresolved, p))
		} else if !c.callersGuard(s, p) {
			c.report(s, p, guarded)
		}
	}
}

func (c *oracleChecker) report(s *sink, p pair, guarded []pair) {
	message := fmt.Sprintf("%s moves value, and nothing checks that the %s (%s) is not also the %s (%s)",
		s.name, p[0], s.principals[p[0]], p[1], s.principals[p[1]])
	if guarded != nil {
		names := make([]string, len(guarded))
		for i, other := range guarded {
			names[i] = other.String()
		}
		message += "; it does guard " + strings.Join(names, " and ")
	}
	c.pass.Report(s.frame.file.File, s.call.Node, contract.Finding{RuleID: "S9-self-deal-" + p.String(), Symbol: p.String(), Message: message})
}

func (c *oracleChecker) gap(s *sink, reason string) {
	c.pass.Gap(s.frame.file.File.Path, fmt.Sprintf("line %d: %s", s.frame.file.Ref(s.call.Node, "").Line(), reason))
}

// reportUnnamed makes a gap of an amount that is written between principals, where the lexicon lacks the write or the roles.
func (c *oracleChecker) reportUnnamed(s *sink) {
	if !s.hasAmount {
		return
	}
	names := slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(s.principals)), s.strangers)))
	switch {
	case len(names) < 2:
	case len(s.principals) < 2:
		c.gap(s, fmt.Sprintf("%s writes an amount between %s, whose roles the lexicon cannot name; add them to the options of oracle",
			s.name, strings.Join(names, " and ")))
	case !s.moves && slices.ContainsFunc(s.pairs(), func(p pair) bool { return !c.proves(s, p, false).held }):
		c.gap(s, fmt.Sprintf("%s writes an amount between %s, and the lexicon cannot name that write; add it to the options of oracle",
			s.name, strings.Join(names, " and ")))
	}
}

// leftToCallee reports whether a pair is the business of the called function:
// it guards the pair itself, or it is in view and will be reported in place of a caller that guards nothing.
func (c *oracleChecker) leftToCallee(s *sink, p pair, guardsOthers bool) bool {
	callee := s.frame.file.Runs(s.call)
	if callee.Node == nil {
		return false
	}
	inner := slices.DeleteFunc(c.sinks(callee.Unit), func(other *sink) bool {
		return !other.moves || !callee.Node.Holds(other.call.Node)
	})
	if !guardsOthers && slices.ContainsFunc(inner, func(other *sink) bool { return slices.Contains(other.pairs(), p) }) && c.pass.InView(callee.File.Path) {
		return true
	}
	called := s.frame.enter(callee, s.call)
	return len(inner) > 0 && !slices.ContainsFunc(inner, func(other *sink) bool {
		return !(&proof{pair: p}).holdsAt(called, other.call.Node)
	})
}

// callersGuard reports whether the sink's function has callers, and each of them guards the pair.
func (c *oracleChecker) callersGuard(s *sink, p pair) bool {
	const depth = 3
	return code.EveryCall(s.frame.file.Ref(s.function, ""), depth, s.frame, func(call, called code.Ref, inner *frame) (*frame, bool) {
		outer := c.callerFrame(call, inner, called.Node)
		return outer, (&proof{pair: p}).holdsAt(outer, call.Node)
	})
}
