package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"prevent/engine"
	"prevent/engine/eval"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/policy"
)

func init() {
	register(&cli.Command{
		Name:  "eval",
		Usage: "show what a policy change would do, before it lands",
		Description: `Compares the policy in the work tree with HEAD's, and changes nothing. It judges
the staged change, or the whole tree when no code is staged.

Examples:
   prevent eval                                  what moves in the code at hand
   prevent eval --history 200                    which past commits it would have blocked
   prevent eval --base origin/main --all --format markdown
   prevent eval --policy ../candidate --input saved.json`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "policy", Usage: "try the policy in `DIR`, against the work tree's"},
			&cli.StringFlag{Name: "base", Usage: "compare with the policy of the commit `REF`"},
			&cli.BoolFlag{Name: "all", Usage: "judge the whole work tree"},
			&cli.IntFlag{Name: "history", Usage: "judge each of the last `N` commits", DefaultText: "none"},
			&cli.StringFlag{Name: "range", Usage: "judge each commit of `A..B`"},
			&cli.StringFlag{Name: "input", Usage: "judge a saved input or a detector's contract in `FILE`, or - for standard input"},
			&cli.BoolFlag{Name: "corpus", Usage: "judge the known bugs of the corpus"},
			&cli.StringFlag{Name: "mirror", Usage: "with --corpus, look for its repositories in `DIR`", EnvVars: []string{"PREVENT_MIRROR"}},
			&cli.StringFlag{Name: "commands", Usage: "put each shell command in `FILE` to the guard"},
			&cli.StringFlag{Name: "format", Value: "text", Usage: "write the result as `FORMAT`: text, markdown or json"},
			&cli.BoolFlag{Name: "exit-code", Usage: "exit 1 where something differs"},
			&cli.BoolFlag{Name: "no-exec", Usage: "run no outside detector, and report each as a gap"},
		},
		Action: runEval,
	})
}

func runEval(c *cli.Context) error {
	format, err := chosen(c, "format", "text", "markdown", "json")
	if err = cmp.Or(err, atMostOne(c, "all", "history", "range", "input", "corpus", "commands")); err != nil {
		return err
	}
	if c.NArg() > 0 {
		return fmt.Errorf("%s: eval takes no arguments; see `prevent eval --help`", c.Args().First())
	}
	if c.IsSet("commands") {
		return evalCommands(c)
	}
	w, err := openRepo(c)
	if err != nil {
		return err
	}
	defer w.repo.Close()
	policies, err := w.policiesToCompare(c)
	if err != nil {
		return err
	}
	if c.Bool("corpus") {
		return evalCorpus(c, w, policies)
	}
	comparison, err := w.compare(c, policies)
	if err != nil {
		return err
	}
	switch format {
	case "json":
		err = report.JSON(os.Stdout, comparison)
	case "markdown":
		_, err = fmt.Print(comparison.Markdown())
	default:
		_, err = fmt.Print(comparison.Text(palette()))
	}
	return cmp.Or(err, exitIfDiffers(c, comparison.Differs()))
}

func exitIfDiffers(c *cli.Context, differs bool) error {
	if differs && c.Bool("exit-code") {
		return exitCode(exitBlocked)
	}
	return nil
}

func (w *workspace) policiesToCompare(c *cli.Context) (eval.Policies, error) {
	const workTree = "the work tree"
	p := eval.Policies{Options: w.options, AfterName: workTree}
	after, before := policy.InForce(w.repo), policy.InTree(snapshot.Memory(nil), "")
	if dir := c.String("policy"); c.IsSet("policy") {
		candidate, err := policyFolder(dir)
		if err != nil {
			return p, err
		}
		before, p.BeforeName, after, p.AfterName = after, workTree, candidate, dir
	}
	if c.IsSet("base") || !c.IsSet("policy") {
		ref := cmp.Or(c.String("base"), "HEAD")
		switch commit, err := w.repo.Commit(ref); {
		case err == nil:
			before, p.BeforeName = policy.InTree(commit.Tree, ref+":"), ref
		case c.IsSet("base") || !errors.Is(err, snapshot.ErrNoCommit) && !errors.Is(err, snapshot.ErrNoGit):
			return p, err
		default:
			p.BeforeName = "the defaults"
		}
	}
	var afterErr, beforeErr error
	p.After, afterErr = loadChecked(after, w.repo.Root)
	p.Before, beforeErr = loadChecked(before, w.repo.Root)
	return p, cmp.Or(afterErr, beforeErr)
}

// loadChecked loads a gate whose Rego compiles, so that a fault shows also where there is nothing to judge.
func loadChecked(folder policy.Folder, root string) (*engine.Gate, error) {
	gate, err := engine.Load(folder, root)
	if err == nil {
		_, err = gate.Policy.Check()
	}
	return gate, err
}

// policyFolder takes a folder laid out as .prevent is, or one that holds a .prevent.
func policyFolder(dir string) (policy.Folder, error) {
	for _, candidate := range []string{filepath.Join(dir, policy.Dir), dir} {
		for _, part := range []string{"policy.yaml", "policy", "domains", "confirmed.json"} {
			if _, err := os.Stat(filepath.Join(candidate, part)); err == nil {
				abs, err := filepath.Abs(candidate)
				return policy.OnDisk(abs, filepath.ToSlash(filepath.Clean(candidate))), err
			}
		}
	}
	return policy.Folder{}, fmt.Errorf("%s: holds no policy.yaml, policy/, domains/ or confirmed.json", dir)
}

func (w *workspace) compare(c *cli.Context, policies eval.Policies) (*eval.Comparison, error) {
	if c.IsSet("history") || c.IsSet("range") {
		return w.replay(c, policies)
	}
	if name := c.String("input"); c.IsSet("input") {
		data, err := readArgument(name)
		if err != nil {
			return nil, err
		}
		saved, err := engine.ReadSaved(name, data)
		if err != nil {
			return nil, err
		}
		return policies.Saved(c.Context, saved, name)
	}
	progress := newProgress("files")
	defer progress.clear()
	policies.Options.Progress = progress.update
	if !c.Bool("all") && w.repo.GitDir != "" {
		staged, err := w.repo.Staged()
		if err != nil {
			return nil, err
		}
		// An author who has staged only the policy wants it tried on the code.
		if slices.ContainsFunc(staged.Changes, func(change snapshot.Change) bool { return !strings.HasPrefix(change.Path, policy.Dir+"/") }) {
			return policies.Snapshot(c.Context, staged, "the staged change")
		}
	}
	all, err := w.repo.All()
	if err != nil {
		return nil, err
	}
	return policies.Snapshot(c.Context, all, "the whole tree")
}

func (w *workspace) replay(c *cli.Context, policies eval.Policies) (*eval.Comparison, error) {
	spec, count := c.String("range"), c.Int("history")
	if c.IsSet("history") {
		if spec = ".."; count < 1 {
			return nil, errors.New("--history takes a number of commits, from 1")
		}
	}
	from, to, err := w.repo.Ends(spec)
	if err != nil {
		return nil, err
	}
	selection, judged := []string{to.ID, "^" + from.ID}, "the commits of "+spec
	if c.IsSet("history") {
		selection, judged = []string{"--max-count", strconv.Itoa(count), to.ID}, "the last "+report.Plural(count, "commit")
	}
	commits, err := w.repo.Replay(selection...)
	if err != nil {
		return nil, err
	}
	progress := newProgress("commits")
	defer progress.clear()
	return policies.History(c.Context, commits, judged, progress.update)
}

// readArgument reads a file that the user names, or standard input for "-".
func readArgument(name string) ([]byte, error) {
	if name == "-" {
		return io.ReadAll(os.Stdin)
	}
	return os.ReadFile(name)
}
