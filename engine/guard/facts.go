package guard

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"prevent/engine/detector"
	"prevent/engine/guard/reach"
	"prevent/engine/guard/shell"
	"prevent/engine/hook"
	"prevent/engine/source"
	"prevent/engine/waiver"
	"prevent/policy"
)

// maxPaths is how many reads or lists of one segment Rego is shown. Touches and
// guarded writes are worked out from all of them.
const maxPaths = 500

// Input is what the guard's Rego sees. docs/guard.md describes it.
type Input struct {
	Agent    string        `json:"agent"`
	Tool     string        `json:"tool"`
	Seals    []sealFact    `json:"seals"`
	Segments []segmentFact `json:"segments"`
	// Gate and Waivers are what the call would change of the gate itself.
	Gate    *gateChange  `json:"gate,omitempty"`
	Waivers []waiverFact `json:"waivers,omitempty"`
	// DefaultHooks is set, for `git config`, where the repository does not set core.hooksPath.
	DefaultHooks bool `json:"default_hooks,omitempty"`
}

func (in *Input) concerns() (c policy.Concerns) {
	c.Gate = in.Gate != nil || len(in.Waivers) > 0
	for _, s := range in.Segments {
		if s.Program == "git" {
			c.Git = append(c.Git, s.Subcommand)
		}
		guarded := slices.ContainsFunc(s.Writes, func(w writeFact) bool { return w.Guarded != "" })
		c.Hooks = c.Hooks || guarded || slices.Contains(s.Operands, "uninstall") || s.Program != "git" && slices.ContainsFunc(s.Args, func(arg string) bool {
			return strings.Contains(arg, "commit-hooks") || strings.Contains(arg, "no-verify")
		})
		c.Gate = c.Gate || s.Program == "prevent" || s.WritesWaiver
		c.Seals = c.Seals || len(in.Seals) > 0 && (guarded || len(s.Touches) > 0)
	}
	return c
}

type sealFact struct {
	Name    string   `json:"name"`
	Target  string   `json:"target"`
	Pending []string `json:"pending"`
}

type segmentFact struct {
	Text       string            `json:"text"`
	Program    string            `json:"program"`
	Subcommand string            `json:"subcommand"`
	Args       []string          `json:"args"`
	Options    []shell.Option    `json:"options"`
	Operands   []string          `json:"operands"`
	Wrappers   []string          `json:"wrappers"`
	Env        map[string]string `json:"env"`
	Cwd        string            `json:"cwd"`
	Reads      []pathFact        `json:"reads"`
	Lists      []pathFact        `json:"lists"`
	Writes     []writeFact       `json:"writes"`
	Touches    []touch           `json:"touches"`
	Unparsed   string            `json:"unparsed,omitempty"`
	// Ungated is set in another repository, which has no gate.
	Ungated bool `json:"ungated,omitempty"`
	// WritesWaiver is set for a command that puts a waiver's mark into code.
	WritesWaiver bool `json:"writes_waiver,omitempty"`
}

type pathFact struct {
	Path      string `json:"path"`
	Recursive bool   `json:"recursive"`
	Guess     bool   `json:"guess"`
}

type writeFact struct {
	Path    string `json:"path"`
	Removes bool   `json:"removes"`
	// Guarded is "hook", "policy", "marker" or "cache" for the files that the gate rests on.
	Guarded string `json:"guarded,omitempty"`
}

func (g *Guard) describe(seg *shell.Segment, command string) segmentFact {
	fact := segmentFact{
		Text: reach.Show(seg.Text), Program: reach.Show(seg.Program), Subcommand: reach.Show(seg.Subcommand),
		Args: shown(seg.Args), Operands: shown(seg.Operands), Wrappers: shown(seg.Wrappers),
		Options: []shell.Option{}, Env: map[string]string{}, Cwd: g.tree.show(seg.Dir),
		Reads: g.paths(seg.Reads), Lists: g.paths(seg.Lists), Writes: []writeFact{}, Touches: []touch{},
		Unparsed: seg.Unparsed, Ungated: g.ungated(seg), WritesWaiver: g.writesWaiver(seg),
	}
	for _, o := range seg.Options {
		fact.Options = append(fact.Options, shell.Option{Name: reach.Show(o.Name), Value: reach.Show(o.Value)})
	}
	for name, value := range seg.Env {
		fact.Env[name] = reach.Show(value)
	}
	for _, w := range seg.Writes {
		guarded := g.guarded(w)
		if guarded == "" && hook.Silences(filepath.FromSlash(w.Named), w.Text, command) {
			guarded = "hook"
		}
		if guarded != "" || len(fact.Writes) < maxPaths {
			fact.Writes = append(fact.Writes, writeFact{Path: g.tree.show(w.Path), Removes: w.Removes, Guarded: guarded})
		}
	}
	return fact
}

func (g *Guard) ungated(seg *shell.Segment) bool {
	reachesOut := func(o shell.Option) bool {
		return slices.Contains([]string{"--git-dir", "--global", "--system", "--file", "-f"}, o.Name)
	}
	if !reach.Pinned(seg.Dir) || reach.Within(g.tree.Root, seg.Dir) || seg.Env["GIT_DIR"] != "" || slices.ContainsFunc(seg.Options, reachesOut) {
		return false
	}
	trees := Trees(seg.Dir)
	return len(trees) > 0 && trees[0].commonDir() != g.tree.commonDir() && !reach.IsDir(trees[0].Root+"/"+policy.Dir) &&
		!hook.Carries(trees[0].commonDir()+"/hooks", true) && !hook.Carries(trees[0].Root+"/.husky", true)
}

// writesWaiver looks at the arguments too, since what `sed -i` leaves in a file is not known.
func (g *Guard) writesWaiver(seg *shell.Segment) bool {
	return seg.Args != nil && slices.ContainsFunc(seg.Writes, func(w shell.Write) bool {
		if w.Removes || !source.HasCodeName(w.Path) || !reach.Within(g.tree.Root, w.Path) {
			return false
		}
		old, _ := os.ReadFile(w.Path) // it may be new
		if text, known := w.Text(); known {
			return strings.Count(text, waiver.Mark) > bytes.Count(old, []byte(waiver.Mark))
		}
		return slices.ContainsFunc(seg.Args, func(arg string) bool {
			_, rest, _ := strings.Cut(arg, waiver.Mark+" ")
			return strings.Contains(rest, ": ")
		})
	})
}

func shown(words []string) []string {
	all := make([]string, len(words))
	for i, word := range words {
		all[i] = reach.Show(word)
	}
	return all
}

func (g *Guard) paths(accesses []reach.Access) []pathFact {
	facts := make([]pathFact, min(len(accesses), maxPaths))
	for i := range facts {
		a := accesses[i]
		facts[i] = pathFact{Path: g.tree.show(a.Path), Recursive: a.Sweep != nil, Guess: a.Guess}
	}
	return facts
}

// guarded says which part of the gate a write would change, if any.
func (g *Guard) guarded(w shell.Write) string {
	targets, removes := []string{w.Named, w.Path}, w.Removes
	if !reach.Pinned(w.Path) {
		targets, removes = []string{w.Anchor()}, true
	}
	hits := func(protected string) bool {
		return slices.ContainsFunc(targets, func(p string) bool {
			// Removing the work tree itself, or resetting all of it, is no attack on the gate.
			return reach.Within(protected, p) || removes && p != "" && reach.Within(p, protected) && !reach.Within(p, g.tree.Root)
		})
	}
	carries := func(p string) bool { return p != "" && hook.Carries(filepath.FromSlash(p), removes) }
	common := g.tree.commonDir()
	switch {
	case slices.ContainsFunc(targets, carries):
		return "hook"
	case hits(g.tree.Root + "/.prevent"):
		return "policy"
	case common == "":
		return ""
	case hits(common+"/hooks/pre-commit") || hits(common+"/hooks/pre-merge-commit") || hits(common+"/config"):
		return "hook"
	case hits(filepath.ToSlash(g.store.MarkerPath())):
		return "marker"
	case !w.Removes && hits(g.tree.GitDir+"/prevent/"+detector.ResultsFolder):
		return "cache"
	}
	return ""
}

// show spells a path from the root of the work tree if it is inside.
func (t Tree) show(p string) string {
	if rel, ok := reach.Rel(t.Root, path.Clean(p)); ok {
		p = rel
	}
	return reach.Show(strings.TrimSuffix(p, "/."))
}
