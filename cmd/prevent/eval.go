package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"prevent/domains"
	"prevent/engine"
	"prevent/engine/eval"
	"prevent/engine/report"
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
			&cli.BoolFlag{Name: "all", Usage: "check the whole work tree"},
			&cli.IntFlag{Name: "history", Usage: "check each of the last `N` commits", DefaultText: "none"},
			&cli.StringFlag{Name: "range", Usage: "check each commit of `A..B`"},
			&cli.StringFlag{Name: "input", Usage: "check a saved input or a detector's contract in `FILE`, or - for standard input"},
			&cli.BoolFlag{Name: "corpus", Usage: "check the known bugs of the corpus"},
			&cli.StringFlag{Name: "mirror", Usage: "with --corpus, look for its repositories in `DIR`", EnvVars: []string{"PREVENT_MIRROR"}},
			&cli.StringFlag{Name: "commands", Usage: "put each shell command in `FILE` to the guard"},
			&cli.StringFlag{Name: "format", Value: "text", Usage: "write the result as `FORMAT`: text, markdown, html or json"},
			&cli.BoolFlag{Name: "exit-code", Usage: "exit 1 where something differs"},
			&cli.BoolFlag{Name: "no-exec", Usage: "run no outside detector, and report each as a gap"},
			noCacheFlag(),
		},
		Action: runEval,
	})
}

func runEval(c *cli.Context) error {
	format, err := chosen(c, "format", "text", "markdown", "html", "json")
	if err = cmp.Or(err, atMostOne(c, "all", "history", "range", "input", "corpus", "commands")); err != nil {
		return err
	}
	if c.NArg() > 0 {
		return fmt.Errorf("%s: eval takes no arguments; see `prevent eval --help`", c.Args().First())
	}
	if format == "html" && (c.IsSet("commands") || c.Bool("corpus")) {
		return errors.New("--format html shows findings, so it does not go with --corpus or --commands")
	}
	if c.IsSet("commands") {
		return evalCommands(c)
	}
	w, err := openRepo(c)
	if err != nil {
		return err
	}
	defer w.repo.Close()
	policies, err := eval.Choose(domains.Shipped(), w.repo, c.String("policy"), c.String("base"), w.options)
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
	case "html":
		err = comparison.HTML(os.Stdout)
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

func (w *workspace) compare(c *cli.Context, policies eval.Policies) (*eval.Comparison, error) {
	if c.IsSet("history") || c.IsSet("range") {
		progress := newProgress("commits")
		defer progress.clear()
		if c.IsSet("history") {
			return policies.History(c.Context, w.repo, c.Int("history"), progress.update)
		}
		return policies.Range(c.Context, w.repo, c.String("range"), progress.update)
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
	if c.Bool("all") {
		return policies.WholeTree(c.Context, w.repo)
	}
	return policies.AtHand(c.Context, w.repo)
}

// readArgument reads a file that the user names, or standard input for "-".
func readArgument(name string) ([]byte, error) {
	if name == "-" {
		return io.ReadAll(os.Stdin)
	}
	return os.ReadFile(name)
}
