package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"prevent/engine/hook"
	"prevent/engine/report"
)

func init() {
	register(&cli.Command{
		Name:  "hook",
		Usage: "install, remove or check the git hooks, or a coding agent's",
		Description: `Examples:
   prevent hook install                 judge each commit and merge
   prevent hook install --agent claude  guard an agent's commands, reads and edits
   prevent hook status                  exit 1 if the next commit would not be judged`,
		Subcommands: []*cli.Command{
			hookCommand("install", "add the hook, keeping all that is there", hook.Install, hook.InstallAgent),
			hookCommand("uninstall", "take the hook out again", hook.Uninstall, hook.UninstallAgent),
			hookCommand("status", "say whether the hook will run, and if not, why",
				func(dir string) ([]string, error) { return failUnless(hook.Status(dir)) },
				func(dir, agent string) ([]string, error) { return failUnless(hook.AgentStatus(dir, agent)) }),
		},
	})
}

func hookCommand(name, usage string, forGit func(dir string) ([]string, error), forAgent func(dir, agent string) ([]string, error)) *cli.Command {
	return &cli.Command{
		Name:  name,
		Usage: usage,
		Flags: []cli.Flag{&cli.StringFlag{Name: "agent", Usage: "the hook of the coding agent `NAME`: claude, cursor, gemini, codex or copilot"}},
		Action: func(c *cli.Context) (err error) {
			var lines []string
			switch {
			case c.NArg() > 0:
				return fmt.Errorf("usage: %s [--agent NAME]", c.Command.HelpName)
			case c.IsSet("agent"):
				lines, err = forAgent(".", c.String("agent"))
			default:
				lines, err = forGit(".")
			}
			for _, line := range lines {
				fmt.Println(report.Safe(line))
			}
			return err
		},
	}
}

func failUnless(lines []string, ok bool, err error) ([]string, error) {
	if err == nil && !ok {
		err = exitCode(1)
	}
	return lines, err
}
