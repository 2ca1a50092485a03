package policy

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"

	"prevent/engine/contract"
)

// The time that Rego gets for one answer.
const (
	baseTime       = 3 * time.Second
	timePerFinding = time.Millisecond
)

// query is compiled Rego with its input and data.
type query struct {
	compiler *ast.Compiler
	store    storage.Store
	input    *ast.Term
	limit    time.Duration
	tracer   topdown.QueryTracer
}

// Data returns the JSON of OPA's data document: policy.yaml and the ratchet.
func (p *Policy) Data(ratchet []Confirmed) ([]byte, error) {
	// The overrides and settings are free-form, and go to Rego as they were written.
	type freeForm = map[string]any
	config := struct {
		Config

		Detectors map[string]freeForm `json:"detectors"`
		Settings  freeForm            `json:"settings"`
	}{p.Config, map[string]freeForm{}, freeForm{}}
	config.Packs = contract.List(config.Packs)
	for id, node := range p.Config.Detectors {
		override := freeForm{}
		if err := node.Decode(&override); err != nil {
			return nil, p.Config.Errorf("detectors", -1, "%s: expected keys with values", id)
		}
		config.Detectors[id] = override
	}
	if !p.Config.Settings.IsZero() && p.Config.Settings.Decode(&config.Settings) != nil {
		return nil, p.Config.Errorf("settings", -1, "expected keys with values")
	}
	data, err := json.Marshal(struct {
		Policy  any         `json:"policy"`
		Ratchet []Confirmed `json:"ratchet"`
	}{config, contract.List(ratchet)})
	if err != nil {
		return nil, p.Config.Errorf("settings", -1, "keys must be text: %v", err)
	}
	return data, nil
}

func (p *Policy) store(ratchet []Confirmed) (storage.Store, error) {
	data, err := p.Data(ratchet)
	if err != nil {
		return nil, err
	}
	value, err := ast.ValueFromReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return inmem.NewFromASTObject(value.(ast.Object)), nil
}

func (p *Policy) newQuery(compiler *ast.Compiler, input *Input, ratchet []Confirmed) (*query, error) {
	store, err := p.store(ratchet)
	if err != nil {
		return nil, err
	}
	term, err := toTerm(p.needed(input))
	limit := baseTime + timePerFinding*time.Duration(len(input.Findings)+len(input.Gaps))
	return &query{compiler: compiler, store: store, input: term, limit: limit}, err
}

// needed leaves out of the input the long lists that the policy cannot be reading.
func (p *Policy) needed(input *Input) *Input {
	trimmed := *input
	if !p.Reads("input.changes") {
		trimmed.Changes = nil
	}
	if !p.Reads("input.routes") {
		trimmed.Routes = nil
	}
	if !p.Reads("input.detectors") {
		trimmed.Detectors = map[string]Detector{}
		for _, finding := range input.Findings {
			if detector, known := input.Detectors[finding.Detector]; known {
				detector.Findings, detector.Coverage = nil, contract.Coverage{}
				trimmed.Detectors[finding.Detector] = detector
			}
		}
	}
	return &trimmed
}

func toTerm(document any) (*ast.Term, error) {
	data, err := json.Marshal(document)
	if err != nil {
		return nil, err
	}
	value, err := ast.ValueFromReader(bytes.NewReader(data))
	return ast.NewTerm(value), err
}

// run decodes the value of a reference into out, if it is defined.
func (q *query) run(ctx context.Context, ref string, out any) (defined bool, err error) {
	value, err := q.evaluate(ctx, ref, q.limit, q.tracer)
	if topdown.IsCancel(err) && ctx.Err() == nil {
		return false, q.tooLong(ctx, ref)
	}
	if fault := (*topdown.Error)(nil); errors.As(err, &fault) && fault.Location != nil {
		return false, fmt.Errorf("%s: %s", where(fault.Location), fault.Message)
	}
	if err != nil || value == nil {
		return false, err
	}
	document, err := ast.JSON(value.Value)
	if err != nil {
		return false, err
	}
	data, err := json.Marshal(document)
	if err == nil {
		err = json.Unmarshal(data, out)
	}
	if err != nil {
		rules := q.compiler.GetRulesWithPrefix(ast.MustParseRef(ref))
		return false, fmt.Errorf("%s: %s has the wrong shape: %w", where(rules[0].Location), ref, err)
	}
	return true, nil
}

func (q *query) evaluate(ctx context.Context, ref string, limit time.Duration, tracer topdown.QueryTracer) (*ast.Term, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	canceller := topdown.NewCancel()
	defer context.AfterFunc(ctx, canceller.Cancel)()

	txn, err := q.store.NewTransaction(ctx)
	if err != nil {
		return nil, err
	}
	defer q.store.Abort(ctx, txn)
	answer := ast.Var("answer")
	body := ast.NewBody(ast.Equality.Expr(ast.NewTerm(answer), ast.NewTerm(ast.MustParseRef(ref))))
	// An error in a built-in must not quietly make a rung false.
	run := topdown.NewQuery(body).WithCompiler(q.compiler).WithStore(q.store).WithTransaction(txn).
		WithInput(q.input).WithCancel(canceller).WithStrictBuiltinErrors(true)
	if tracer != nil {
		run = run.WithQueryTracer(tracer)
	}
	results, err := run.Run(ctx)
	if err != nil || len(results) == 0 {
		return nil, err
	}
	return results[0][answer], nil
}

// tooLong finds the slow rule, by watching a short second run. Watching every run would slow them all.
func (q *query) tooLong(ctx context.Context, ref string) error {
	var last *ast.Location
	_, _ = q.evaluate(ctx, ref, q.limit/6, tracerFunc(func(event topdown.Event) {
		if at := event.Location; at != nil && at.File != "" && (last == nil || isShipped(last) || !isShipped(at)) {
			last = at
		}
	}))
	if last == nil {
		last = &ast.Location{File: ref, Row: 1}
	}
	return fmt.Errorf("%s: the policy ran past its time limit of %s here", where(last), q.limit.Round(time.Second))
}

type tracerFunc func(topdown.Event)

func (tracerFunc) Enabled() bool                    { return true }
func (tracerFunc) Config() topdown.TraceConfig      { return topdown.TraceConfig{} }
func (f tracerFunc) TraceEvent(event topdown.Event) { f(event) }
