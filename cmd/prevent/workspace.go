package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/sync/errgroup"

	"prevent/domains"
	"prevent/engine"
	"prevent/engine/detector"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/policy"
)

// workspace is the repository that a command works in, with the gate in force there.
type workspace struct {
	repo    *snapshot.Repo
	gate    *engine.Gate
	options engine.Options
}

// policyFlags choose the policy, and fileFlags the files, for check and its kin.
func policyFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "policy-from", Usage: "read .prevent from the commit `REF`, so that a change cannot weaken the policy that checks it"},
		&cli.BoolFlag{Name: "no-exec", Usage: "run no detector that is an outside program, and report each as not checked"},
		noCacheFlag(),
	}
}

func noCacheFlag() cli.Flag {
	return &cli.BoolFlag{Name: "no-cache", Usage: "neither read nor write the results that are kept in the git directory", EnvVars: []string{"PREVENT_NO_CACHE"}}
}

func fileFlags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Name: "all", Usage: "check every file in the work tree"},
		&cli.StringFlag{Name: "range", Usage: "check the commits `A..B`, from their merge base"},
		&cli.StringFlag{Name: "stdin-path", Usage: "check standard input as the new content of `FILE`"},
		&cli.StringFlag{Name: "trigger", Value: detector.PreCommit, Usage: "run the detectors for `TRIGGER`: pre-commit or pre-edit"},
	}
}

// openRepo finds the repository and the options that the flags give, but loads no gate.
func openRepo(c *cli.Context) (*workspace, error) {
	w := &workspace{options: engine.Options{NoExec: c.Bool("no-exec")}}
	var err error
	if c.IsSet("trigger") {
		if w.options.Trigger, err = chosen(c, "trigger", detector.PreCommit, detector.PreEdit); err != nil {
			return nil, err
		}
	}
	if w.repo, err = snapshot.Open("."); err != nil {
		return nil, err
	}
	if !c.Bool("no-cache") {
		w.options.StateDir = w.repo.StateDir()
	}
	return w, nil
}

// inWorkspace makes an action of one that needs the repository and its gate.
func inWorkspace(action func(*cli.Context, *workspace) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		w, err := openRepo(c)
		if err != nil {
			return err
		}
		defer w.repo.Close()
		if w.gate, err = engine.Open(domains.Shipped(), w.repo, c.String("policy-from")); err != nil {
			return err
		}
		return action(c, w)
	}
}

// onSnapshot makes an action of one that also needs the files that fileFlags and the arguments name.
func onSnapshot(action func(*cli.Context, *workspace, *snapshot.Snapshot) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		if err := atMostOne(c, "PATH", "all", "range", "stdin-path"); err != nil {
			return err
		}
		w, err := openRepo(c)
		if err != nil {
			return err
		}
		defer w.repo.Close()
		// Git lists the files while the policy loads.
		var snap *snapshot.Snapshot
		var listing errgroup.Group
		listing.Go(func() (err error) {
			snap, err = w.named(c, c.Args().Slice())
			return err
		})
		w.gate, err = engine.Open(domains.Shipped(), w.repo, c.String("policy-from"))
		if err = cmp.Or(err, listing.Wait()); err != nil {
			return err
		}
		return action(c, w, snap)
	}
}

// named returns the snapshot that the flags and paths name; by default, the staged change.
func (w *workspace) named(c *cli.Context, paths []string) (*snapshot.Snapshot, error) {
	switch {
	case c.Bool("all"):
		return w.repo.All()
	case c.IsSet("range"):
		return w.repo.Range(c.String("range"))
	case len(paths) > 0:
		if staged := w.repo.Committing(paths); staged != nil {
			return staged, nil
		}
		return w.repo.Paths(paths)
	case !c.IsSet("stdin-path"):
		return w.repo.Staged()
	}
	path, err := w.repo.Rel(c.String("stdin-path"))
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(os.Stdin, snapshot.MaxFileSize+1))
	return w.repo.Edit(map[string][]byte{path: content}), err
}

// gather runs the detectors, with progress.
func (w *workspace) gather(c *cli.Context, snap *snapshot.Snapshot) (*engine.Evidence, error) {
	progress := newProgress("files")
	defer progress.clear()
	options := w.options
	options.Progress = progress.update
	return w.gate.Gather(c.Context, snap, options)
}

// judge gathers the evidence on a snapshot, with progress, and decides it.
func (w *workspace) judge(c *cli.Context, snap *snapshot.Snapshot) (*report.Report, error) {
	evidence, err := w.gather(c, snap)
	if err != nil {
		return nil, err
	}
	return w.gate.DecideWithDrift(c.Context, evidence, w.options)
}

// errNoFinding is wrapped by the error for an id that no finding has.
var errNoFinding = errors.New("no such finding")

// findFinding looks for a finding by its id, or the start of it, in the files
// that the flags name; by default in the staged change, and then in the whole tree.
func (w *workspace) findFinding(c *cli.Context, id string) (*engine.Evidence, policy.Finding, error) {
	places := []func() (*snapshot.Snapshot, error){func() (*snapshot.Snapshot, error) { return w.named(c, nil) }}
	if !c.Bool("all") && !c.IsSet("range") && !c.IsSet("stdin-path") {
		places = append(places, w.repo.All)
	}
	return w.findAmong(c, id, places...)
}

// stagedOnDisk returns the work tree's side of the files that are staged.
func (w *workspace) stagedOnDisk() (*snapshot.Snapshot, error) {
	staged, err := w.repo.Staged()
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, change := range staged.Changes {
		paths = append(paths, change.Path)
	}
	snap := snapshot.Files(w.repo.WorkTree(), paths)
	snap.Root = w.repo.Root
	return snap, nil
}

// findAmong looks for a finding in each place in turn.
func (w *workspace) findAmong(c *cli.Context, id string, places ...func() (*snapshot.Snapshot, error)) (*engine.Evidence, policy.Finding, error) {
	const minLength = 4
	for _, place := range places {
		snap, err := place()
		if errors.Is(err, snapshot.ErrNoGit) && len(places) > 1 {
			continue
		}
		var evidence *engine.Evidence
		if err == nil {
			evidence, err = w.gather(c, snap)
		}
		if err != nil {
			return nil, policy.Finding{}, err
		}
		matches := slices.DeleteFunc(slices.Clone(evidence.Input.Findings), func(f policy.Finding) bool {
			return len(id) < minLength || !strings.HasPrefix(f.ID, id)
		})
		if len(matches) > 1 {
			return nil, policy.Finding{}, fmt.Errorf("%s: %d findings have an id that starts so", id, len(matches))
		}
		if len(matches) == 1 {
			return evidence, matches[0], nil
		}
	}
	return nil, policy.Finding{}, fmt.Errorf("%s: %w; `prevent check` shows each finding's id", id, errNoFinding)
}
