package main

import (
	"bufio"
	"fmt"

	"github.com/urfave/cli/v2"

	"prevent/engine/contract"
	"prevent/engine/report"
	"prevent/engine/review"
)

// An outline is all that a review would send.
type outline struct {
	Version  int                   `json:"version"`
	Rolls    int                   `json:"rolls"`
	Requests []request             `json:"requests"`
	Gaps     []contract.Unresolved `json:"gaps"`
}

// A request is sent once for each roll.
type request struct {
	File   string `json:"file"`
	Prompt string `json:"prompt"`
	Tokens int    `json:"tokens"`
	System string `json:"system"`
	User   string `json:"user"`
}

func dryRun(c *cli.Context, planner review.Planner, files []string) error {
	all := outline{Version: 1, Rolls: c.Int("rolls"), Requests: []request{}, Gaps: []contract.Unresolved{}}
	for _, file := range files {
		plan := planner.Plan(file)
		for _, pass := range plan.Passes {
			all.Requests = append(all.Requests, request{file, pass.Name, pass.Tokens(), pass.System, pass.User})
		}
		all.Gaps = append(all.Gaps, plan.Gaps()...)
	}
	if c.Bool("json") {
		return report.JSON(c.App.Writer, all)
	}
	out, tokens := bufio.NewWriter(c.App.Writer), 0
	for _, r := range all.Requests {
		fmt.Fprintf(out, "=== %s, prompt %s, about %d tokens\n", report.Safe(r.File), report.Safe(r.Prompt), r.Tokens)
		fmt.Fprintf(out, "--- system\n%s--- user\n%s\n\n", r.System, r.User)
		tokens += r.Tokens
	}
	for _, gap := range all.Gaps {
		fmt.Fprintf(out, "COVERAGE-INCOMPLETE (NOT a clean pass) %s\n", report.Safe(gap.File+": "+gap.Reason))
	}
	fmt.Fprintf(out, "Nothing was sent. With --rolls %d, a review would make %d requests of about %d tokens in all.\n",
		all.Rolls, all.Rolls*len(all.Requests), all.Rolls*tokens)
	return out.Flush()
}
