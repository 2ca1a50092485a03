package guard

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"prevent/domains"
	"prevent/engine"
	"prevent/engine/guard/agent"
	"prevent/engine/guard/reach"
	"prevent/engine/guard/seal"
	"prevent/engine/report"
	"prevent/policy"
)

// CommandTool is input.tool for a command that comes from no agent's payload.
const CommandTool = "command"

// TimeLimit is half of the timeout that the agents' hooks are installed with, so
// that the guard gives up first and can say so.
const TimeLimit = 5 * time.Second

// TurnLimit is the same for the end of a turn, when the whole change is judged.
const TurnLimit = 30 * time.Second

// A Refusal is Rego's, with what the user needs to go on.
type Refusal struct {
	policy.Refusal

	Program string `json:"program"`
	// Ends says how the seal behind it comes to an end.
	Ends  string `json:"ends,omitempty"`
	order int
}

// A Decision lets the call run unless it has refusals or a blocked edit.
type Decision struct {
	// Call says who called, if that is known.
	Call     agent.Call
	Refusals []Refusal
	// Edit is the gate's report on an edit, or nil.
	Edit *report.Report
	// Turn is set at the end of an agent's turn.
	Turn *Turn
	// Unchecked is why the guard could not judge the call.
	Unchecked error
}

// Refused reports whether the call must not run.
func (d Decision) Refused() bool {
	return len(d.Refusals) > 0 || d.blocksEdit()
}

// OnlyAsks reports whether all that stands in the call's way is for the user to decide.
func (d Decision) OnlyAsks() bool {
	return len(d.Refusals) > 0 && !slices.ContainsFunc(d.Refusals, func(r Refusal) bool { return !r.Ask }) && !d.blocksEdit()
}

func (d Decision) blocksEdit() bool { return d.Edit != nil && d.Edit.Verdict == policy.VerdictBlock }

// FailOpen runs judge. If that fails, panics or outlasts ctx, the call may run,
// marked as unchecked.
func FailOpen(ctx context.Context, judge func() (Decision, error)) Decision {
	done := make(chan Decision, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- Decision{Unchecked: fmt.Errorf("internal error: %v", cause)}
			}
		}()
		decision, err := judge()
		if err != nil {
			decision = Decision{Call: decision.Call, Unchecked: err}
		}
		done <- decision
	}()
	select {
	case decision := <-done:
		return decision
	case <-ctx.Done():
		return Decision{Unchecked: fmt.Errorf("the guard gave up: %w", context.Cause(ctx))}
	}
}

// For opens the guard whose policy applies to a call, and makes the call's
// folder absolute.
func For(call *agent.Call, now time.Time) (g *Guard, err error) {
	if call.Dir, err = filepath.Abs(call.Dir); err != nil {
		return nil, err
	}
	return Open(firstArmed(treesFor(*call), now), now)
}

// Check judges a call, and logs it if it is refused.
func Check(ctx context.Context, call agent.Call, now time.Time) (decision Decision, err error) {
	if decision.Call = call; call.Command == "" && len(call.Edits) == 0 && !call.EndsTurn {
		return decision, nil
	}
	g, err := For(&call, now)
	if err != nil {
		return decision, err
	}
	if call.EndsTurn {
		decision.Turn, err = g.endOfTurn(ctx, call)
		return decision, err
	}
	input := g.Facts(call)
	if decision.Refusals, err = g.refusals(ctx, input); err != nil {
		return decision, err
	}
	if len(call.Edits) > 0 && (len(decision.Refusals) == 0 || decision.OnlyAsks()) {
		judged, err := judgeEdits(ctx, treesFor(call)[0], call)
		if judged != nil {
			decision.Edit, input.Waivers = judged.Report, judged.waivers
		}
		if err == nil && len(input.Waivers) > 0 {
			decision.Refusals, err = g.refusals(ctx, input)
		}
		if err != nil && len(decision.Refusals) == 0 {
			return decision, err
		}
	}
	g.hideSecrets(decision.Refusals)
	if g.tree.GitDir != "" {
		_ = g.store.Record(decision.events(call.Tool)...) // a log that cannot be written must not undo a refusal
	}
	return decision, nil
}

// hideSecrets keeps a refusal from repeating a token that the command holds.
func (g *Guard) hideSecrets(refusals []Refusal) {
	if len(refusals) == 0 {
		return
	}
	catalog, err := engine.LoadCatalog(domains.Shipped(), g.policy)
	for i := range refusals {
		if r := &refusals[i]; err == nil {
			r.Segment, r.Reason = catalog.Scrub(r.Segment), catalog.Scrub(r.Reason)
		} else {
			r.Segment = cmp.Or(r.Program, "the call")
		}
	}
}

func (d Decision) events(tool string) (events []seal.Event) {
	for _, r := range d.Refusals {
		events = append(events, seal.Event{Event: "refuse", Rule: r.Rule, Seal: r.Seal, Program: r.Program, File: r.File})
	}
	for i := 0; d.Edit != nil && i < len(d.Edit.Findings); i++ {
		if f := d.Edit.Findings[i]; f.Action == policy.Block {
			events = append(events, seal.Event{Event: "refuse", Rule: f.RuleID, Program: tool, File: f.File})
		}
	}
	return slices.Compact(events)
}

// treesFor lists the work trees that a call may concern, the likeliest first.
// An agent may stand outside its project, or in a nested repository.
func treesFor(call agent.Call) (trees []Tree) {
	dir := filepath.ToSlash(call.Dir)
	var places []string
	if call.Path != "" {
		places = append(places, reach.Join(dir, call.Path))
	}
	for _, e := range call.Edits {
		places = append(places, reach.Join(dir, e.Path))
	}
	places = append(places, dir, ".")
	if project := os.Getenv("CLAUDE_PROJECT_DIR"); project != "" && call.Agent != "" { // Cursor and Gemini set it too
		places = append(places, project)
	}
	for _, place := range places {
		trees = append(trees, Trees(place)...)
	}
	return append(trees, Tree{Root: reach.Resolve(dir)})
}

// firstArmed prefers a tree with a marker, also a corrupt one, which must be reported.
func firstArmed(trees []Tree, now time.Time) Tree {
	return trees[max(0, slices.IndexFunc(trees, func(t Tree) bool {
		if t.GitDir == "" {
			return false
		}
		seals, err := t.Seals(now).Armed()
		return len(seals) > 0 || err != nil
	}))]
}
