package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"prevent/cmd/internal/reviewflags"
	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/report"
	"prevent/engine/review"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

func init() {
	register(&cli.Command{
		Name:      "review",
		Usage:     "ask a model about what no rule can decide; never part of the hook",
		ArgsUsage: "[PATH...]",
		Description: `Sends code to a model that you choose, and puts its findings through the ladder,
where they warn. Files are named as for check; by default, the staged change.

Examples:
   prevent review --dry-run                 show exactly what would be sent
   OPENAI_BASE_URL=http://localhost:11434/v1 prevent review --model NAME
   prevent review --range origin/main..HEAD --command 'my-model-cli'`,
		Flags:  slices.Concat(fileFlags(), policyFlags(), []cli.Flag{formatFlag()}, reviewflags.Flags(2)),
		Action: onSnapshot(reviewFiles),
	})
}

func reviewFiles(c *cli.Context, w *workspace, snap *snapshot.Snapshot) error {
	if err := reviewflags.Check(c); err != nil {
		return err
	}
	selection := w.gate.Catalog.ProductionCode(snap, w.namedFiles(c, snap))
	job, err := w.reviewJob(c, snap, selection.Files)
	if err != nil {
		return err
	}
	if c.Bool("dry-run") {
		return runReviewer(c, job, os.Stdout, fmt.Sprintf("--json=%t", c.String("format") == "json"))
	}
	result, err := askReviewer(c, job)
	if err != nil {
		return err
	}
	judged, err := w.judgeReview(c, snap, selection, result)
	if err != nil {
		return err
	}
	return printReport(c, judged)
}

// namedFiles returns the paths that the user spelt out.
func (w *workspace) namedFiles(c *cli.Context, snap *snapshot.Snapshot) []string {
	args := c.Args().Slice()
	if snap.Mode == snapshot.ModeEdit {
		args = []string{c.String("stdin-path")}
	}
	named := make([]string, len(args))
	for i, arg := range args {
		named[i], _ = w.repo.Rel(arg) // the snapshot has refused those outside
	}
	return named
}

// reviewJob tells the reviewer where to find the tree that snap judges.
func (w *workspace) reviewJob(c *cli.Context, snap *snapshot.Snapshot, files []string) (review.Job, error) {
	job := w.jobFor(c, files)
	switch snap.Mode {
	case snapshot.ModeStaged:
		job.Tree = review.Index
	case snapshot.ModeRange:
		_, to, err := w.repo.Ends(c.String("range"))
		job.Tree = to.ID
		return job, err
	case snapshot.ModeEdit:
		job.Edits = map[string][]byte{}
		for _, file := range files {
			content, err := snap.Tree.ReadFile(file)
			if err != nil {
				return job, err
			}
			job.Edits[file] = content
		}
	case snapshot.ModePaths, snapshot.ModeAll:
	}
	return job, nil
}

func (w *workspace) jobFor(c *cli.Context, files []string) review.Job {
	return review.Job{
		Trigger: cmp.Or(w.options.Trigger, detector.PreCommit), RepoRoot: w.repo.Root,
		Files: contract.List(files), PolicyFrom: c.String("policy-from"),
	}
}

// judgeReview puts the reviewer's result through the ladder, and restores its ranking.
func (w *workspace) judgeReview(c *cli.Context, snap *snapshot.Snapshot, selection detector.Selection, result contract.Result) (*report.Report, error) {
	result.Coverage.Unresolved = append(result.Coverage.Unresolved, selection.Gaps...)
	for i := range result.Findings {
		// An id from the line's code would change whenever the model points a line away.
		result.Findings[i].Code = source.Hash(result.Findings[i].Symbol)
	}
	options := w.options
	options.Results = []contract.Result{result}
	judged, err := w.gate.Judge(c.Context, snap, options)
	if err != nil {
		return nil, err
	}
	rank := func(f report.Finding) uint {
		// A finding that is not the model's, such as a stale waiver, has index -1 and so comes last.
		return uint(slices.IndexFunc(result.Findings, func(g contract.Finding) bool {
			return f.File == g.File && f.Line == g.Line && f.RuleID == g.RuleID && f.Severity == g.Severity && f.RollsFound == g.RollsFound
		}))
	}
	slices.SortStableFunc(judged.Findings, func(a, b report.Finding) int {
		return cmp.Compare(rank(a), rank(b))
	})
	judged.Parsed, judged.Coverage.Skipped = len(selection.Files), contract.List(selection.Skipped)
	return judged, nil
}

func askReviewer(c *cli.Context, job review.Job) (contract.Result, error) {
	var out bytes.Buffer
	if err := runReviewer(c, job, &out); err != nil {
		return contract.Result{}, err
	}
	result, err := contract.Read(out.Bytes())
	if err != nil {
		return result, fmt.Errorf("%s: %w", reviewProgram, err)
	}
	return result, nil
}

const reviewProgram = "prevent-review"

// runReviewer runs the second program. Its progress and errors go straight to the user.
func runReviewer(c *cli.Context, job review.Job, out io.Writer, args ...string) error {
	program, err := findReviewer()
	if err != nil {
		return err
	}
	request, err := json.Marshal(job)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(c.Context, program, append(reviewflags.Args(c), args...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(request), out, os.Stderr
	// It is asked to stop before it is killed, so that it can end the commands that it started.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 500*time.Millisecond
	err = cmd.Run()
	switch exit, ok := errors.AsType[*exec.ExitError](err); {
	case ok && exit.ExitCode() == exitCannotJudge:
		return exitCode(exitCannotJudge)
	case err != nil:
		return fmt.Errorf("%s: %w", reviewProgram, err)
	}
	return nil
}

// findReviewer prefers the one beside this program, which is of the same release.
func findReviewer() (string, error) {
	if self, err := os.Executable(); err == nil {
		if program, err := exec.LookPath(filepath.Join(filepath.Dir(self), reviewProgram)); err == nil {
			return program, nil
		}
	}
	program, err := exec.LookPath(reviewProgram)
	if err != nil {
		return "", fmt.Errorf("%s: not found beside prevent or on PATH; it is in the release archive, or build ./cmd/%[1]s", reviewProgram)
	}
	return program, nil
}
