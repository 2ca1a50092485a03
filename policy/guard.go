package policy

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
)

const (
	guardDecision = guardPackage + ".decision"
	sealRules     = "guard_seals.rego"
)

// A Refusal is one member of the guard's decision.
type Refusal struct {
	Rule    string `json:"rule"`
	Segment string `json:"segment"`
	Reason  string `json:"reason"`
	Instead string `json:"instead"`
	Seal    string `json:"seal,omitempty"`
	File    string `json:"file,omitempty"`
}

// GuardRules is the compiled Rego of package prevent.guard.
type GuardRules struct {
	compiler *ast.Compiler
	store    storage.Store
}

// GuardRules compiles the guard's Rego and what it refers to, and nothing of the
// ladder. The shipped rules for seals are left out unless one is armed.
func (p *Policy) GuardRules(armed bool) (*GuardRules, error) {
	own := slices.ContainsFunc(p.Sources, func(s Source) bool { return !s.Shipped && !s.IsTest() })
	needsLadder := p.Mentions("data.prevent")
	modules, err := p.parse(func(s Source) bool {
		if s.Shipped && s.Name == sealRules {
			return armed
		}
		return !s.IsTest() && (!s.Shipped || needsLadder || strings.HasPrefix(s.Name, "guard"))
	})
	if err != nil {
		return nil, err
	}
	if own {
		if err := checkGuardPackages(modules); err != nil {
			return nil, err
		}
		modules = reachedFrom(modules, isGuard)
	}
	rules := &GuardRules{}
	if rules.compiler, err = compile(modules, nil); err != nil {
		return nil, err
	}
	rules.store, err = p.store(nil)
	return rules, err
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

// Refusals evaluates the rules on the guard's facts, which must encode as JSON.
func (r *GuardRules) Refusals(ctx context.Context, facts any) ([]Refusal, error) {
	input, err := toTerm(facts)
	if err != nil {
		return nil, err
	}
	var refusals []Refusal
	q := &query{compiler: r.compiler, store: r.store, input: input, limit: baseTime}
	defined, err := q.run(ctx, guardDecision, &refusals)
	switch {
	case err != nil:
		return nil, err
	case !defined:
		return nil, fmt.Errorf("%s/policy/guard.rego:1: %s is undefined", Dir, guardDecision)
	}
	for _, refusal := range refusals {
		if refusal.Rule == "" || refusal.Segment == "" || refusal.Instead == "" {
			return nil, fmt.Errorf("%s: a refusal needs rule, segment and instead", r.ownRefuse())
		}
	}
	return refusals, nil
}

// ownRefuse is the place of the repository's first rule for the guard.
func (r *GuardRules) ownRefuse() string {
	var places []string
	for _, rule := range r.compiler.GetRulesWithPrefix(ast.MustParseRef(guardPackage + ".refuse")) {
		if !isShipped(rule.Location) {
			places = append(places, where(rule.Location))
		}
	}
	if len(places) == 0 {
		return guardDecision
	}
	return slices.Min(places)
}
