package guard

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"prevent/domains"
	"prevent/engine"
	"prevent/engine/guard/agent"
	"prevent/engine/guard/reach"
	"prevent/engine/plumbing/atomicfile"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/policy"
)

// toldFile lists, in the state folder, what has been said at the end of a turn.
const toldFile = "told"

// Turn is what the work tree holds against HEAD when an agent has finished.
type Turn struct {
	// Mend are the findings that the agent is sent back for. None is sent twice, so the turn ends.
	Mend []report.Finding
	// Blocks counts the findings that would stop a commit.
	Blocks int
	// Weakened says how the gate has become weaker, unless the user has been told.
	Weakened []string
}

func (g *Guard) endOfTurn(ctx context.Context, call agent.Call) (*Turn, error) {
	repo, err := snapshot.Open(filepath.FromSlash(g.tree.Root))
	if err != nil || repo.GitDir == "" {
		return &Turn{}, err
	}
	defer repo.Close()
	snap, err := repo.Uncommitted()
	if err != nil {
		return nil, err
	}
	judged, err := judgeChange(ctx, repo, snap, engine.Options{})
	if err != nil {
		return nil, err
	}
	weakenings, err := g.weakenings(ctx, call, snap, judged.waivers)
	if err != nil {
		return nil, err
	}
	memory := filepath.Join(repo.StateDir(), toldFile)
	data, _ := os.ReadFile(memory) // it is not there the first time
	told, now := strings.Fields(string(data)), []string(nil)
	turn := &Turn{Blocks: judged.Count(policy.Block)}
	for _, f := range judged.Findings {
		switch {
		case f.Action == policy.Allow:
		case slices.Contains(told, f.ID):
			now = append(now, f.ID)
		case !call.Resumed:
			turn.Mend, now = append(turn.Mend, f), append(now, f.ID)
		}
	}
	for _, reason := range weakenings {
		if now = append(now, source.Hash(reason)); !slices.Contains(told, source.Hash(reason)) {
			turn.Weakened = append(turn.Weakened, reason)
		}
	}
	if slices.Equal(told, now) {
		return turn, nil
	}
	return turn, atomicfile.Write(memory, []byte(strings.Join(now, "\n")), 0o644)
}

// weakenings asks Rego about all that has happened to the gate since HEAD, in whatever way.
func (g *Guard) weakenings(ctx context.Context, call agent.Call, snap *snapshot.Snapshot, waivers []waiverFact) (reasons []string, err error) {
	input := g.Facts(call)
	input.Waivers = waivers
	var names []string
	for _, change := range snap.Changes {
		if reach.Within(policy.Dir, change.Path) {
			names = append(names, change.Path)
		}
	}
	if names != nil {
		input.Gate = &gateChange{Segment: policy.Dir}
		input.Gate.compare(g.tree, snap.Base, snap.Tree, names)
	}
	// HEAD's policy judges, since the work tree's may have switched the rule off.
	committed, err := engine.Load(domains.Shipped(), policy.InTree(snap.Base, "HEAD:"), snap.Root)
	if err != nil {
		return nil, nil //nolint:nilerr // nothing is weaker than a gate that does not load
	}
	refusals, err := committed.Policy.Refusals(ctx, input, input.concerns())
	for _, refusal := range refusals {
		if refusal.Ask {
			reasons = append(reasons, refusal.Reason)
		}
	}
	return reasons, err
}
