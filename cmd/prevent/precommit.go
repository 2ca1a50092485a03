package main

import (
	"os"
	"slices"

	"github.com/urfave/cli/v2"
)

// The entry of .pre-commit-hooks.yaml. The pre-commit framework always passes
// file names, but they alone have no base, and in a commit they omit deletions.
func init() {
	register(&cli.Command{
		Name:      "pre-commit",
		Usage:     "check, as the pre-commit framework calls it",
		ArgsUsage: "[FILE...]",
		Hidden:    true,
		Flags:     slices.Concat(fileFlags(), policyFlags(), reportFlags()),
		Action:    checkForPreCommit,
	})
}

func checkForPreCommit(c *cli.Context) error {
	from, to := os.Getenv("PRE_COMMIT_FROM_REF"), os.Getenv("PRE_COMMIT_TO_REF")
	files := c.Args().Slice()
	switch {
	case from != "" && to != "":
		if err := c.Set("range", from+".."+to); err != nil {
			return err
		}
	case os.Getenv("GIT_INDEX_FILE") != "": // git is making a commit
		files = nil
	}
	return inWorkspace(func(c *cli.Context, w *workspace) error {
		snap, err := w.named(c, files)
		if err != nil {
			return err
		}
		return check(c, w, snap)
	})(c)
}
