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
	out := bufio.NewWriter(c.App.Writer)
	requests, tokens := 0, 0
	for _, file := range files {
		if err := c.Err(); err != nil {
			return err
		}
		plan := planner.Plan(c.Context, file)
		all.Gaps = append(all.Gaps, plan.Gaps()...)
		for _, pass := range plan.Passes {
			sent := pass.Request()
			r := request{file, pass.Name, sent.Tokens(), sent.System, sent.User}
			requests, tokens = requests+all.Rolls, tokens+all.Rolls*r.Tokens
			if c.Bool("json") {
				all.Requests = append(all.Requests, r)
				continue
			}
			fmt.Fprintf(out, "=== %s, prompt %s, about %d tokens\n", report.Safe(r.File), report.Safe(r.Prompt), r.Tokens)
			fmt.Fprintf(out, "--- system\n%s--- user\n%s\n\n", r.System, r.User)
		}
	}
	if c.Bool("json") {
		return report.JSON(c.App.Writer, all)
	}
	for _, gap := range all.Gaps {
		fmt.Fprintf(out, "COVERAGE-INCOMPLETE (NOT a clean pass) %s\n", report.Safe(gap.File+": "+gap.Reason))
	}
	fmt.Fprintf(out, "Nothing was sent. With --rolls %d, a review would make %s of about %d tokens in all.\n",
		all.Rolls, report.Plural(requests, "request"), tokens)
	return out.Flush()
}
