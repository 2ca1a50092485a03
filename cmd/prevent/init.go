package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"prevent/domains/security/detectors/deps/advisory"
	"prevent/domains/security/detectors/headers"
	"prevent/engine/hook"
	"prevent/engine/plumbing/atomicfile"
	"prevent/engine/plumbing/glob"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/policy"
)

func init() {
	register(&cli.Command{
		Name:  "init",
		Usage: "write .prevent/policy.yaml and install the git hook",
		Description: `The policy blocks only what a commit adds; what is there already is counted and not shown.
An existing policy is kept.`,
		Flags:  []cli.Flag{&cli.BoolFlag{Name: "no-exec", Usage: "run no outside detector"}},
		Action: inWorkspace(initialize),
	})
}

func initialize(c *cli.Context, w *workspace) error {
	if w.repo.GitDir == "" {
		return fmt.Errorf("%s: not a git repository; run `git init` first", w.repo.Root)
	}
	all, err := w.repo.All()
	if err != nil {
		return err
	}
	if err := w.writePolicy(c, all); err != nil {
		return err
	}
	lines, err := hook.Install(w.repo.Root)
	for _, line := range lines {
		fmt.Println(report.Safe(line))
	}
	if err == nil {
		w.suggest(all.Tree)
	}
	return err
}

// suggest names the detectors that need a step from the user before they check anything.
func (w *workspace) suggest(tree *snapshot.Tree) {
	if index, err := advisory.IndexPath(); err != nil || !snapshot.Folder(filepath.Dir(index)).IsFile(filepath.Base(index)) {
		fmt.Println("Dependencies are not checked yet. To download the list of known vulnerabilities, run `prevent advisories update`.")
	}
	paths, _ := tree.Paths() // All has listed them
	d := w.gate.Catalog.Get("headers")
	if d == nil || len(d.ScopeGlobs) > 0 {
		return
	}
	if files := headers.Suggest(tree, paths); len(files) > 0 {
		for i, file := range files {
			files[i] = strconv.Quote(glob.Quote(file))
		}
		fmt.Printf("To check security headers, add to %s:\n  detectors:\n    headers: {scope_globs: [%s]}\n",
			w.gate.Policy.Config.File, strings.Join(files, ", "))
	}
}

func (w *workspace) writePolicy(c *cli.Context, all *snapshot.Snapshot) error {
	name := policy.Dir + "/policy.yaml"
	if all.Tree.IsFile(name) {
		_, err := w.gate.Policy.Check()
		fmt.Printf("kept %s\n", name)
		return err
	}
	judged, err := w.judge(c, all)
	if err != nil {
		return err
	}
	if err := atomicfile.Write(filepath.Join(w.repo.Root, name), []byte(policy.Starter), 0o644); err != nil {
		return err
	}
	fmt.Printf("wrote %s\n", name)
	if found := len(judged.Findings) - judged.Count(policy.Allow); found > 0 {
		fmt.Printf("The code already has %s. Only new ones can block a commit; `prevent check --all` lists the old ones.\n", report.Plural(found, "finding"))
	}
	return nil
}
