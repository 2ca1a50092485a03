package policy

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"prevent/engine/plumbing/yamlfile"
)

const decisionRef = ladderPackage + ".decision"

// ladder is the compiled Rego behind data.prevent.decision.
type ladder struct {
	compiler *ast.Compiler
	// at is where the decision is defined.
	at      string
	rungs   map[string][]*ast.Rule
	notices []string
	// reads are the documents on which the repository's own rules depend.
	reads []ast.Ref
}

func (p *Policy) compileLadder() (*ladder, error) {
	own := slices.ContainsFunc(p.Sources, Source.isOwn)
	all, err := p.parse(func(s Source) bool { return !s.IsTest() && (own || !strings.HasPrefix(s.Name, "guard")) })
	if err != nil {
		return nil, err
	}
	var schema []byte
	if own {
		if schema, err = inputSchemaFor(all); err == nil {
			err = checkSets(all)
		}
		if err != nil {
			return nil, err
		}
	}
	l := &ladder{}
	if l.compiler, err = compile(reachedFrom(all, isLadder), schema); err != nil {
		return nil, err
	}
	decision := l.compiler.GetRulesExact(ast.MustParseRef(decisionRef))
	if len(decision) == 0 {
		i := slices.IndexFunc(p.Sources, func(s Source) bool { return s.Name == "ladder.rego" })
		return nil, fmt.Errorf("%s:1: %s is not defined; this file replaces the shipped one of its name", p.Sources[i].Path, decisionRef)
	}
	l.at = where(decision[0].Location)
	if own {
		if err := checkReached(all, l.compiler, decision); err != nil {
			return nil, err
		}
		l.reads = ownReads(l.compiler)
	}
	return l, l.checkRungs(p)
}

// checkRungs holds the ladder against the rungs that the Rego defines.
func (l *ladder) checkRungs(p *Policy) error {
	var complete bool
	l.rungs, complete = definedRungs(l.compiler)
	defined := slices.Sorted(maps.Keys(l.rungs))
	for i, step := range p.Config.Ladder {
		// A ladder.rego of the repository's own need not use rungs at all.
		if l.rungs[step.Rung] == nil && complete && (len(defined) > 0 || strings.HasPrefix(l.at, shippedLabel)) {
			return p.Config.Errorf("ladder", i, "%s", yamlfile.Unknown("rung", step.Rung, defined))
		}
	}
	own := p.Folders[len(p.Folders)-1].Label + "/"
	for _, rung := range defined {
		at := l.rungs[rung][0].Location
		if strings.HasPrefix(at.File, own) && !p.Config.HasRung(rung) && !strings.Contains(string(Shipped("rungs.rego")), `holds["`+rung+`"]`) {
			l.notices = append(l.notices, fmt.Sprintf("%s: the rung %q decides nothing, as it is not on the ladder in %s", where(at), rung, p.Config.File))
		}
	}
	return nil
}

// Decide evaluates the ladder. An answer that leaves a finding undecided is an error, never a pass.
func (p *Policy) Decide(ctx context.Context, input *Input, ratchet []Confirmed) (Decision, error) {
	var decision Decision
	l, err := p.ladder()
	if err != nil {
		return decision, err
	}
	query, err := p.newQuery(l.compiler, input, ratchet)
	if err != nil {
		return decision, err
	}
	defined, err := query.run(ctx, decisionRef, &decision)
	switch {
	case err != nil:
		return decision, err
	case !defined:
		return decision, fmt.Errorf("%s: %s is undefined for this input", l.at, decisionRef)
	case !slices.Contains([]Verdict{VerdictBlock, VerdictIncomplete, VerdictWarn, VerdictPass}, decision.Verdict):
		return decision, fmt.Errorf("%s: the verdict is %q, not block, incomplete, warn or pass", l.at, decision.Verdict)
	}
	for _, finding := range input.Findings {
		switch ruling, ruled := decision.Findings[finding.ID]; {
		case !ruled:
			return decision, p.Config.Errorf("ladder", -1, "no rung decides the finding %s of %s at %s:%d; end the ladder with the rung warn",
				finding.ID, finding.Detector, finding.File, finding.Line)
		case !ruling.Action.valid():
			return decision, fmt.Errorf("%s: the action on %s is %q, not block, warn or allow", l.at, finding.ID, ruling.Action)
		}
	}
	return decision, nil
}
