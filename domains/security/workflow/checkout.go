package workflow

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"prevent/engine/detector"
)

type checkout struct {
	Privileged []string `yaml:"privileged"`
	// Heads are the words that name a pull request's own code, and Fetches the commands that bring it.
	Heads   []string `yaml:"heads"`
	Fetches []string `yaml:"fetches"`
	// Runners are the commands that run what the checkout holds.
	Runners []string `yaml:"runners"`
	Gates   []string `yaml:"gates"`
}

// UntrustedCheckout finds a privileged job that checks out a pull request and then runs its code.
func UntrustedCheckout(d *detector.Detector) (detector.Check, error) {
	check := &checkout{}
	return check.run, d.DecodeOptions(check)
}

func (c *checkout) run(p *detector.Pass) error {
	w := read(p)
	if w == nil {
		return nil
	}
	trigger := w.trigger(c.Privileged)
	if trigger == "" {
		return nil
	}
	for _, j := range w.Jobs {
		at := slices.IndexFunc(j.Steps, func(s step) bool { return c.head(s) != nil })
		if at < 0 || isGated(j, j.Steps[at], c.Gates) || !slices.ContainsFunc(j.Steps[at:], c.runsCheckout) {
			continue
		}
		head := c.head(j.Steps[at])
		start, _ := p.File.LineSpan(head.Line)
		report(p, start, head.Value, "on "+trigger+" this job has the repository's secrets, and it checks out a pull request and runs its code", "")
	}
	return nil
}

// head returns what in a step brings a pull request's code, or nil.
func (c *checkout) head(s step) *yaml.Node {
	switch {
	case s.action() == "actions/checkout" && holdsAny(s.With.text("ref"), c.Heads):
		return s.With["ref"]
	case strings.Contains(s.Run.Value, "gh pr checkout"), holdsAny(s.Run.Value, c.Fetches) && holdsAny(s.Run.Value, c.Heads):
		return &s.Run
	}
	return nil
}

func (c *checkout) runsCheckout(s step) bool {
	if strings.HasPrefix(s.Uses, "./") {
		return true
	}
	return slices.ContainsFunc(strings.FieldsFunc(s.Run.Value, func(r rune) bool { return strings.ContainsRune("\n;&|", r) }), func(command string) bool {
		program, _, _ := strings.Cut(strings.TrimSpace(command), " ")
		return strings.HasPrefix(program, "./") || slices.Contains(c.Runners, program)
	})
}
