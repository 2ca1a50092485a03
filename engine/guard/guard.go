// Package guard judges what a coding agent is about to do.
//
//	payload ─▶ agent.Call ─▶ shell.Segments ─▶ facts and touches ─▶ Rego ─▶ refusals
//	                └▶ edits, applied in memory ─▶ the gate's pre-edit detectors
//
// It runs before every call, so for a common command it starts no process, and it walks
// the disk only inside an armed target. It is a guardrail and no sandbox: when
// it fails, the call runs and the user is told.
package guard

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"prevent/engine/guard/agent"
	"prevent/engine/guard/reach"
	"prevent/engine/guard/seal"
	"prevent/engine/guard/shell"
	"prevent/engine/plumbing/textfile"
	"prevent/policy"
)

// programsFile extends the table of programs, in a repository or a pack.
const programsFile = "programs.yaml"

// A Guard holds the policy and the armed seals of one work tree. It is not for
// concurrent use.
type Guard struct {
	tree     Tree
	store    seal.Store
	policy   *policy.Policy
	programs shell.Table
	seals    []sealed
}

// Open reads a work tree's policy and marker.
func Open(tree Tree, now time.Time) (*Guard, error) {
	root := filepath.FromSlash(tree.Root)
	p, err := policy.Load(policy.InWorkTree(root), root)
	if err != nil {
		return nil, err
	}
	g := &Guard{tree: tree, store: tree.Seals(now), policy: p}
	if err := g.readPrograms(); err != nil {
		return nil, err
	}
	var armed []seal.Armed
	if tree.GitDir != "" {
		if armed, err = g.store.Armed(); err != nil {
			return nil, err
		}
	}
	return g, g.Assume(armed)
}

// Assume makes the guard act as if just these seals were armed.
func (g *Guard) Assume(armed []seal.Armed) error {
	g.seals = nil
	for _, a := range armed {
		definition, ok := g.policy.Config.Seals[a.Name]
		if !ok {
			return fmt.Errorf("%s: the armed seal %q is not in the policy", g.policy.Config.File, a.Name)
		}
		g.seals = append(g.seals, newSealed(g.tree, a, definition))
	}
	return nil
}

func (g *Guard) readPrograms() error {
	for _, folder := range g.policy.Folders {
		data, err := folder.Read(programsFile)
		if err == nil && data != nil {
			err = g.programs.Extend(folder.Label+"/"+programsFile, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Refusals asks the guard's Rego about a call, whose Dir must be absolute. They
// come in the order of the segments.
func (g *Guard) Refusals(ctx context.Context, call agent.Call) ([]Refusal, error) {
	return g.refusals(ctx, g.Facts(call))
}

func (g *Guard) refusals(ctx context.Context, input *Input) ([]Refusal, error) {
	decided, err := g.policy.Refusals(ctx, input, input.concerns())
	if err != nil {
		return nil, err
	}
	var refusals []Refusal
	for _, r := range decided {
		refusal := Refusal{Refusal: r, order: slices.IndexFunc(input.Segments, func(s segmentFact) bool { return s.Text == r.Segment })}
		if refusal.order >= 0 {
			refusal.Program = input.Segments[refusal.order].Program
		}
		if i := slices.IndexFunc(g.seals, func(s sealed) bool { return s.Name == r.Seal }); i >= 0 {
			refusal.Ends = g.seals[i].Ends()
		}
		refusals = append(refusals, refusal)
	}
	// A question is moot beside a refusal.
	if slices.ContainsFunc(refusals, func(r Refusal) bool { return !r.Ask }) {
		refusals = slices.DeleteFunc(refusals, func(r Refusal) bool { return r.Ask })
	}
	slices.SortStableFunc(refusals, func(a, b Refusal) int { return cmp.Compare(a.order, b.order) })
	return refusals, nil
}

// Facts is the input that Rego gets for a call.
func (g *Guard) Facts(call agent.Call) *Input {
	input := &Input{Agent: call.Agent, Tool: call.Tool, Seals: []sealFact{}, Segments: []segmentFact{}}
	analyzer := shell.Analyzer{Programs: &g.programs, Root: g.tree.Root, Wrappers: g.policy.Config.Guard.Wrappers, Lookup: os.LookupEnv, GitAlias: gitAlias}
	var dirs []string
	for _, s := range g.seals {
		dirs, analyzer.Wrappers = append(dirs, s.dir), slices.Concat(analyzer.Wrappers, s.definition.Wrappers)
		input.Seals = append(input.Seals, sealFact{Name: s.Name, Target: s.Target, Pending: s.Pending()})
	}
	analyzer.Scope = reach.NewScope(dirs...)

	dir := filepath.ToSlash(call.Dir)
	segments := editSegments(call, dir)
	if call.Command != "" {
		commands := analyzer.Segments(call.Command, dir)
		for _, seg := range commands {
			if len(segments) > 0 && strings.Contains(seg.Program, "patch") {
				seg.Writes = nil // the edits have them, with their text
			}
		}
		segments = append(commands, segments...)
	}
	input.Gate = g.changeOfGate(segments)
	for _, seg := range segments {
		fact := g.describe(seg, call.Command)
		input.DefaultHooks = input.DefaultHooks || seg.Subcommand == "config" && g.tree.hasDefaultHooks()
		fact.Text = cmp.Or(call.Label, fact.Text)
		input.Segments = append(input.Segments, fact)
	}
	for _, s := range g.seals {
		a := approach{sealed: s, scope: analyzer.Scope, programs: &g.programs, root: g.tree.Root, command: call.Command, segments: segments}
		for i, seg := range segments {
			input.Segments[i].Touches = append(input.Segments[i].Touches, a.touches(seg)...)
		}
	}
	return input
}

// editSegments puts a tool's edits to Rego in the shape of commands.
func editSegments(call agent.Call, dir string) (segments []*shell.Segment) {
	for _, e := range call.Edits {
		file := reach.At(dir, e.Path)
		seg := &shell.Segment{
			Text: call.Tool + " " + e.Path, Program: call.Tool, Dir: dir, Operands: []string{e.Path},
			Writes: []shell.Write{{Access: file, Removes: e.Delete || e.MoveTo != ""}},
		}
		content := func() (string, bool) {
			old, _ := os.ReadFile(file.Path) // it may be new
			if e.Apply == nil {
				return "", false
			}
			text, err := e.Apply(textfile.Decode(old))
			return text, err == nil
		}
		if seg.Writes[0].Content = content; e.Reads {
			seg.Reads = []reach.Access{file}
		}
		if e.MoveTo != "" {
			seg.Writes = append(seg.Writes, shell.Write{Access: reach.At(dir, e.MoveTo), Content: content})
		}
		segments = append(segments, seg)
	}
	return segments
}
