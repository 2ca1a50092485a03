package policy

import (
	"context"
	"fmt"
	"maps"
	"regexp"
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
}

// Concerns say which of the shipped rules a call could meet. Compiling Rego is
// most of the guard's cost, and most calls can meet none.
type Concerns struct {
	// Git holds the subcommands of git that it runs.
	Git          []string
	Hooks, Seals bool
}

func (c Concerns) need(s Source) bool {
	switch s.Name {
	case "guard_commits.rego":
		return slices.ContainsFunc(c.Git, func(name string) bool { return strings.Contains(s.Text, `"`+name+`"`) })
	case "guard_hooks.rego":
		return c.Hooks
	case "guard_seals.rego":
		return c.Seals
	}
	return false
}

// guardRules compiles the guard's Rego and what it refers to, and nothing of the
// ladder. It returns nil if no rule is concerned.
func (p *Policy) guardRules(concerns Concerns) (*ast.Compiler, error) {
	own := slices.ContainsFunc(p.Sources, func(s Source) bool { return !s.Shipped && !s.IsTest() })
	if !own && !slices.ContainsFunc(p.Sources, concerns.need) {
		return nil, nil
	}
	guarding, needsLadder := p.Mentions("prevent.guard"), p.Mentions("data.prevent")
	modules, err := p.parse(func(s Source) bool {
		// A repository's rules may call the shipped ones' helpers.
		return !s.IsTest() && (!s.Shipped || needsLadder || s.Name == "guard.rego" || concerns.need(s) || guarding && strings.HasPrefix(s.Name, "guard"))
	})
	if err == nil && own {
		err = checkGuardPackages(modules)
		modules = reachedFrom(modules, isGuard)
	}
	if err != nil || !guarding && !slices.ContainsFunc(p.Sources, concerns.need) {
		return nil, err
	}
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
	for _, name := range p.Config.Guard.Disable {
		if slices.ContainsFunc(p.Sources, func(s Source) bool { return !s.Shipped && strings.Contains(s.Text, name) }) {
			continue
		}
		var known []string
		ruleName := regexp.MustCompile(`"rule": "([\w-]+)"`)
		for _, s := range p.Sources {
			for _, match := range ruleName.FindAllStringSubmatch(s.Text, -1) {
				known = append(known, match[1])
			}
		}
		if slices.Sort(known); !slices.Contains(known, name) {
			return p.Config.Errorf("guard", -1, "%s", yamlfile.Unknown("rule", name, slices.Compact(known)))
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
