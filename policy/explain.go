package policy

import (
	"context"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// Tried is one step of the ladder, tried on one finding.
type Tried struct {
	Step

	Held bool `json:"held"`
	// At is the file and line of the rule that held, or else of the rung's first rule.
	At string `json:"at"`
}

// Explain tries every rung of the ladder on a finding.
func (p *Policy) Explain(ctx context.Context, input *Input, ratchet []Confirmed, findingID string) ([]Tried, error) {
	l, err := p.ladder()
	if err != nil {
		return nil, err
	}
	query, err := p.newQuery(l.compiler, input, ratchet)
	if err != nil {
		return nil, err
	}
	var tried []Tried
	for _, step := range p.Config.Ladder {
		outcome := Tried{Step: step}
		if rules := l.rungs[step.Rung]; len(rules) > 0 {
			outcome.At = where(rules[0].Location)
		}
		query.tracer = tracerFunc(func(event topdown.Event) {
			rule, ok := event.Node.(*ast.Rule)
			if ok && event.Op == topdown.ExitOp && rule.Head.Key != nil && rule.Head.Ref()[0].String() == "holds" &&
				(slices.Contains(l.rungs[step.Rung], rule) || !rule.Head.Ref().IsGround()) &&
				event.Plug(rule.Head.Key).Equal(ast.StringTerm(findingID)) {
				outcome.At = where(rule.Location)
			}
		})
		var ids []string
		if _, err := query.run(ctx, rungsPackage+".holds["+ast.String(step.Rung).String()+"]", &ids); err != nil {
			return nil, err
		}
		outcome.Held = slices.Contains(ids, findingID)
		tried = append(tried, outcome)
	}
	return tried, nil
}
