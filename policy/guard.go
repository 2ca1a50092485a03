package policy

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"prevent/engine/plumbing/yamlfile"
)

const guardDecision = guardPackage + ".decision"

// A Refusal is one member of the guard's decision.
type Refusal struct {
	Rule    string `json:"rule"`
	Segment string `json:"segment"`
	Reason  string `json:"reason"`
	Instead string `json:"instead"`
	Seal    string `json:"seal,omitempty"`
	File    string `json:"file,omitempty"`
	// Ask leaves the call to the user, where the agent can ask.
	Ask bool `json:"ask,omitempty"`
}

// Concerns say which of the shipped rules a call could meet. Compiling Rego is
// most of the guard's cost, and most calls can meet none.
type Concerns struct {
	// Git holds the subcommands of git that it runs.
	Git                []string
	Hooks, Seals, Gate bool
}

// spare holds for a shipped file of the guard's that is known to have no rule for such a call.
func (c Concerns) spare(s Source) bool {
	switch s.Name {
	case "guard_commits.rego":
		return len(c.Git) == 0
	case "guard_hooks.rego":
		return !c.Hooks
	case "guard_seals.rego":
		return !c.Seals
	case "guard_gate.rego":
		return !c.Gate
	}
	return false
}

// guardRules compiles the guard's Rego and what it refers to, and nothing of the
// ladder. It returns nil if no rule is concerned.
func (p *Policy) guardRules(concerns Concerns) (*ast.Compiler, error) {
	own, err := p.parse(Source.isOwn)
	if err = cmp.Or(err, checkGuardPackages(own), checkSets(own)); err != nil {
		return nil, err
	}
	if len(reachedFrom(own, isGuard)) > 0 {
		// A repository's rules may use any of the shipped ones.
		modules, err := p.parse(func(s Source) bool { return s.Shipped && !s.IsTest() })
		if err != nil {
			return nil, err
		}
		maps.Copy(modules, own)
		return compile(reachedFrom(modules, isGuard), nil)
	}
	modules, err := p.parse(func(s Source) bool {
		return s.Shipped && !s.IsTest() && strings.HasPrefix(s.Name, "guard_") && !concerns.spare(s)
	})
	if commits := shippedLabel + "guard_commits.rego"; modules[commits] != nil {
		named := stringsIn(modules[commits])
		if !slices.ContainsFunc(concerns.Git, func(subcommand string) bool { return named[subcommand] }) {
			delete(modules, commits)
		}
	}
	if err != nil || len(modules) == 0 {
		return nil, err
	}
	decision, err := p.parse(func(s Source) bool { return s.Name == "guard.rego" })
	if err != nil {
		return nil, err
	}
	maps.Copy(modules, decision)
	return compile(modules, nil)
}

// checkGuardPackages catches rules meant for the guard that it would never ask.
func checkGuardPackages(modules Modules) error {
	reached := reachedFrom(modules, func(m *ast.Module) bool { return m.Package.Path.String() == guardPackage })
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		refuses := slices.ContainsFunc(modules[name].Rules, func(rule *ast.Rule) bool { return rule.Head.Ref()[0].String() == "refuse" })
		if refuses && reached[name] == nil {
			return fmt.Errorf("%s: nothing reaches this file; `refuse` belongs in package prevent.guard", where(modules[name].Package.Location))
		}
	}
	return nil
}

// checkDisabled refuses a name in guard.disable that no Rego has, which would switch nothing off.
func (p *Policy) checkDisabled() error {
	if len(p.Config.Guard.Disable) == 0 {
		return nil
	}
	modules, err := p.parse(func(s Source) bool { return s.isOwn() || !s.IsTest() && strings.HasPrefix(s.Name, "guard") })
	if err != nil {
		return err
	}
	// A rule of the repository's own may build its refusal in any way, so each of its strings may be the name.
	known, ownStrings := map[string]bool{}, map[string]bool{}
	for _, module := range modules {
		if !isShipped(module.Package.Location) {
			maps.Copy(ownStrings, stringsIn(module))
		}
		ast.WalkTerms(module, func(term *ast.Term) bool {
			if refusal, ok := term.Value.(ast.Object); ok && refusal.Get(ast.StringTerm("rule")) != nil {
				maps.Copy(known, stringsIn(refusal.Get(ast.StringTerm("rule"))))
			}
			return false
		})
	}
	for _, name := range p.Config.Guard.Disable {
		if !known[name] && !ownStrings[name] {
			return p.Config.Errorf("guard", -1, "%s", yamlfile.Unknown("rule", name, slices.Sorted(maps.Keys(known))))
		}
	}
	return nil
}

// Refusals evaluates package prevent.guard on the guard's facts, which must encode as JSON.
func (p *Policy) Refusals(ctx context.Context, facts any, concerns Concerns) ([]Refusal, error) {
	compiler, err := p.guardRules(concerns)
	if err != nil || compiler == nil {
		return nil, err
	}
	store, err := p.store(nil)
	if err != nil {
		return nil, err
	}
	input, err := toTerm(facts)
	if err != nil {
		return nil, err
	}
	var refusals []Refusal
	q := &query{compiler: compiler, store: store, input: input, limit: baseTime}
	defined, err := q.run(ctx, guardDecision, &refusals)
	switch {
	case err != nil:
		return nil, err
	case !defined:
		return nil, fmt.Errorf("%s/policy/guard.rego:1: %s is undefined", Dir, guardDecision)
	}
	for _, refusal := range refusals {
		if refusal.Rule == "" || refusal.Segment == "" || refusal.Instead == "" {
			return nil, fmt.Errorf("%s: a refusal needs rule, segment and instead", ownRefuse(compiler))
		}
	}
	return refusals, nil
}

// ownRefuse is the place of the repository's first rule for the guard.
func ownRefuse(compiler *ast.Compiler) string {
	var places []string
	for _, rule := range compiler.GetRulesWithPrefix(ast.MustParseRef(guardPackage + ".refuse")) {
		if !isShipped(rule.Location) {
			places = append(places, where(rule.Location))
		}
	}
	if len(places) == 0 {
		return guardDecision
	}
	return slices.Min(places)
}
