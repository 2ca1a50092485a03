package guard

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"prevent/engine/guard/agent"
	"prevent/engine/guard/seal"
)

// A Trial is one command of a commands file, with what the guard made of it.
type Trial struct {
	Line    int    `json:"line"`
	Command string `json:"command"`
	// Expected is "allow", "refuse", "refuse RULE", or empty.
	Expected string    `json:"expected,omitempty"`
	Refusals []Refusal `json:"refusals"`
}

// Met reports whether the outcome is the expected one.
func (t Trial) Met() bool {
	verb, rule, _ := strings.Cut(t.Expected, " ")
	return verb == "" || verb == "allow" && len(t.Refusals) == 0 ||
		verb == "refuse" && slices.ContainsFunc(t.Refusals, func(r Refusal) bool { return rule == "" || r.Rule == rule })
}

// Try judges each command of a file as if it were run in dir. Nothing is run,
// armed or logged. docs/guard.md gives the format.
func (g *Guard) Try(ctx context.Context, name, text, dir string) ([]Trial, error) {
	trials := []Trial{}
	for _, t := range parseTrials(text) {
		var err error
		switch t.Expected {
		case "arm":
			err = g.assumeAlso(strings.Fields(t.Command))
		case "release":
			err = g.Assume(nil)
		default:
			t.Refusals, err = g.Refusals(ctx, agent.Call{Tool: CommandTool, Dir: dir, Command: t.Command})
			t.Refusals = append([]Refusal{}, t.Refusals...)
			trials = append(trials, t)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, t.Line, err)
		}
	}
	return trials, nil
}

func (g *Guard) assumeAlso(words []string) error {
	if len(words) == 0 || len(words) > 2 {
		return errors.New("expected `arm: SEAL [TARGET]`")
	}
	added, err := Define(g.tree, g.policy.Config, words[0], strings.Join(words[1:], ""), g.store.Now.Add(DefaultTTL))
	if err != nil {
		return err
	}
	armed := []seal.Armed{added}
	for _, s := range g.seals {
		armed = append(armed, s.Armed)
	}
	return g.Assume(armed)
}

func parseTrials(text string) (trials []Trial) {
	for i, line := range strings.Split(text, "\n") {
		if rest, continues := strings.CutPrefix(line, "\t"); continues && len(trials) > 0 {
			trials[len(trials)-1].Command += "\n" + rest
			continue
		}
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		t := Trial{Line: i + 1, Command: line}
		label, command, _ := strings.Cut(line, ":")
		words := strings.Fields(label)
		if label != line && (slices.Contains([]string{"allow", "refuse", "arm", "release"}, label) || len(words) == 2 && words[0] == "refuse") {
			t.Expected, t.Command = strings.Join(words, " "), strings.TrimSpace(command)
		}
		trials = append(trials, t)
	}
	return trials
}
