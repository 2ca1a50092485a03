package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"prevent/engine/guard"
	"prevent/engine/guard/agent"
	"prevent/engine/plumbing/textfile"
	"prevent/engine/report"
)

// evalCommands is `prevent eval --commands FILE`: a dry run of the guard's rules.
func evalCommands(c *cli.Context) error {
	name := c.String("commands")
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	var here agent.Call
	g, err := guard.For(&here, time.Now())
	if err != nil {
		return err
	}
	trials, err := g.Try(c.Context, name, textfile.Decode(data), here.Dir)
	if err != nil {
		return err
	}
	refused, unmet := 0, 0
	for _, t := range trials {
		refused += min(len(t.Refusals), 1)
		if !t.Met() {
			unmet++
		}
	}
	if c.String("format") == "json" {
		err = report.JSON(os.Stdout, struct {
			Version  int           `json:"version"`
			Commands []guard.Trial `json:"commands"`
		}{1, trials})
	} else {
		for _, t := range trials {
			printTrial(name, t)
		}
		fmt.Printf("prevent: %s, %d refused, %d not as expected\n", report.Plural(len(trials), "command"), refused, unmet)
	}
	if err == nil && unmet > 0 {
		return exitCode(1)
	}
	return err
}

func printTrial(file string, t guard.Trial) {
	first, _, _ := strings.Cut(t.Command, "\n")
	if len(t.Refusals) == 0 {
		fmt.Println("allow ", report.Safe(first))
	} else {
		fmt.Println(palette().Caution("refuse"), report.Safe(first))
		fmt.Println("      ", palette().Faint(report.Safe(t.Refusals[0].Rule+": "+t.Refusals[0].Reason)))
	}
	if !t.Met() {
		fmt.Println(palette().Bad("FAIL  "), report.Place(file, t.Line, 0)+": expected", report.Safe(t.Expected))
	}
}
