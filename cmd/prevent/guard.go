package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/urfave/cli/v2"

	"prevent/engine/guard"
	"prevent/engine/guard/agent"
	"prevent/engine/report"
)

// exitRefused is the one refusal that all agents understand. So nothing else in
// this command may end with it, not even a wrong flag.
const exitRefused = 2

func init() {
	register(&cli.Command{
		Name:  "guard",
		Usage: "judge a coding agent's command, read or edit before it runs",
		Description: `Exit 2, with the reason on standard error: refused.
Exit 0: it may run, also when the guard itself fails and says so.

Examples:
   prevent guard --command 'git commit --no-verify'
   prevent guard --command 'rg hello | head' --facts  what the Rego would see
   prevent guard --agent claude < payload.json        as the agent's hook calls it`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "command", Usage: "judge the shell command `CMD`, without running it"},
			&cli.StringFlag{Name: "agent", Usage: "judge the payload on standard input, from `NAME`: claude, cursor, gemini, codex or copilot"},
			&cli.BoolFlag{Name: "facts", Usage: "print the input of the guard's Rego, and judge nothing"},
		},
		OnUsageError: func(c *cli.Context, err error, _ bool) error {
			return answer("", guard.Decision{Unchecked: fmt.Errorf("%w; see `prevent guard --help`", err)})
		},
		Action: runGuard,
	})
}

func runGuard(c *cli.Context) error {
	if c.Bool("facts") {
		return printGuardFacts(c)
	}
	ctx, cancel := context.WithCancelCause(c.Context)
	defer cancel(nil)
	limit := time.AfterFunc(guard.TimeLimit, func() { cancel(errors.New("its time limit has passed")) })
	defer limit.Stop()
	decision := guard.FailOpen(ctx, func() (guard.Decision, error) {
		call, err := guardedCall(c)
		if err != nil {
			return guard.Decision{Call: call}, err
		}
		if call.EndsTurn {
			limit.Reset(guard.TurnLimit)
		}
		return guard.Check(ctx, call, time.Now())
	})
	return answer(c.String("agent"), decision)
}

func guardedCall(c *cli.Context) (agent.Call, error) {
	switch {
	case c.IsSet("command") == c.IsSet("agent") || c.NArg() > 0:
		return agent.Call{}, errors.New("give either --command 'CMD' or --agent NAME")
	case c.IsSet("agent"):
		return agent.Read(c.String("agent"), os.Stdin)
	}
	return agent.Call{Tool: guard.CommandTool, Command: c.String("command")}, nil
}

func answer(name string, decision guard.Decision) error {
	call, notice, advice := decision.Call, decision.Notice(), decision.Advice()
	call.Agent = cmp.Or(call.Agent, name)
	var question []byte
	if decision.OnlyAsks() {
		question = call.Ask(decision.Question(), decision.Reason())
	}
	switch {
	case question != nil:
		fmt.Print(string(question))
	case decision.Refused():
		fmt.Print(string(call.Refuse(decision.Reason())))
		fmt.Fprint(os.Stderr, decision.Reason())
		return exitCode(exitRefused)
	case decision.Turn != nil:
		fmt.Print(string(call.Resume(notice, decision.Task())))
	default:
		fmt.Print(string(call.Pass(notice, advice)))
	}
	for _, text := range []string{notice, advice} {
		if text != "" {
			fmt.Fprintln(os.Stderr, text)
		}
	}
	return nil
}

func printGuardFacts(c *cli.Context) error {
	call, err := guardedCall(c)
	if err != nil {
		return err
	}
	g, err := guard.For(&call, time.Now())
	if err != nil {
		return err
	}
	return report.JSON(os.Stdout, g.Facts(call))
}
