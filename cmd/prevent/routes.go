package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"prevent/engine/report"
	"prevent/engine/snapshot"
)

func init() {
	register(&cli.Command{
		Name:      "routes",
		Usage:     "list the application's entry points, with the guards of each",
		ArgsUsage: "[PATH...]",
		Description: `Routes that write and have no guard come first.

Examples:
   prevent routes
   prevent routes apps/web --format json`,
		Flags:  append(policyFlags(), &cli.StringFlag{Name: "format", Value: "text", Usage: "write the list as `FORMAT`: text or json"}),
		Action: inWorkspace(routes),
	})
}

func routes(c *cli.Context, w *workspace) error {
	format, err := chosen(c, "format", "text", "json")
	if err != nil {
		return err
	}
	list := w.repo.All
	if c.Args().Present() {
		list = func() (*snapshot.Snapshot, error) { return w.repo.Paths(c.Args().Slice()) }
	}
	snap, err := list()
	if err != nil {
		return err
	}
	listing, err := w.gate.Routes(c.Context, snap)
	if err != nil {
		return err
	}
	if format == "json" {
		return report.JSON(os.Stdout, listing)
	}
	return report.RouteTable(os.Stdout, listing, palette())
}
