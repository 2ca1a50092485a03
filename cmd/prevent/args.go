package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"prevent/engine/plumbing/yamlfile"
)

// arrange makes check the default command, and moves flags before the other
// arguments, since the flag parser stops at the first that is no flag.
func arrange(commands []*cli.Command, args []string) []string {
	ownFlags := []string{"-h", "--help", "-help", "-v", "--version"}
	if len(args) == 1 || strings.HasPrefix(args[1], "-") && !slices.Contains(ownFlags, args[1]) {
		args = slices.Insert(slices.Clone(args), 1, "check")
	}
	var command *cli.Command
	at := 1
	for ; at < len(args); at++ {
		i := slices.IndexFunc(commands, func(c *cli.Command) bool { return c.HasName(args[at]) })
		if i < 0 {
			break
		}
		command, commands = commands[i], commands[i].Subcommands
	}
	if command == nil || len(commands) > 0 || command.SkipFlagParsing {
		return args
	}
	flags, others := slices.Clone(args[:at]), []string{"--"}
	for ; at < len(args); at++ {
		switch arg := args[at]; {
		case arg == "--":
			return slices.Concat(flags, others, args[at+1:])
		case len(arg) < 2 || arg[0] != '-':
			others = append(others, arg)
		case !takesValue(command, arg):
			flags = append(flags, arg)
		case at+1 == len(args):
			return append(flags, arg) // the parser says that the value is missing
		default:
			flags = append(flags, arg, args[at+1])
			at++
		}
	}
	return append(flags, others...)
}

func takesValue(command *cli.Command, arg string) bool {
	return slices.ContainsFunc(command.Flags, func(flag cli.Flag) bool {
		documented, ok := flag.(cli.DocGenerationFlag)
		return ok && documented.TakesValue() && slices.Contains(flag.Names(), strings.TrimLeft(arg, "-"))
	})
}

// refuseMisuse makes a wrong flag or subcommand a short error, in place of a page of help.
func refuseMisuse(commands []*cli.Command, parent string) {
	for _, command := range commands {
		name := parent + " " + command.Name
		// Else a file or a finding named "help" or "h" would be taken for a command.
		command.HideHelpCommand = true
		if command.OnUsageError == nil {
			command.OnUsageError = func(_ *cli.Context, err error, _ bool) error { return fmt.Errorf("%w; see `%s --help`", err, name) }
		}
		if command.Action == nil {
			command.Action = unknownCommand(command.Subcommands, name)
		}
		refuseMisuse(command.Subcommands, name)
	}
}

func unknownCommand(commands []*cli.Command, parent string) cli.ActionFunc {
	return func(c *cli.Context) error {
		var names []string
		for _, command := range commands {
			if !command.Hidden {
				names = append(names, command.Name)
			}
		}
		if c.NArg() == 0 {
			return fmt.Errorf("`%s` takes a command: %s", parent, strings.Join(names, ", "))
		}
		return fmt.Errorf("%s (see `%s --help`)", yamlfile.Unknown("command", c.Args().First(), names), parent)
	}
}

// oneArgument returns a command's only argument.
func oneArgument(c *cli.Context) (string, error) {
	if c.NArg() != 1 {
		return "", fmt.Errorf("usage: %s %s", c.Command.HelpName, c.Command.ArgsUsage)
	}
	return c.Args().First(), nil
}

// chosen returns a flag's value, which must be one of known.
func chosen(c *cli.Context, flag string, known ...string) (string, error) {
	value := c.String(flag)
	if !slices.Contains(known, value) {
		return "", fmt.Errorf("--%s: %s", flag, yamlfile.Unknown(flag, value, known))
	}
	return value, nil
}

// atMostOne refuses two ways of saying one thing. "PATH" stands for the arguments.
func atMostOne(c *cli.Context, flags ...string) error {
	var given []string
	for _, flag := range flags {
		if flag == "PATH" && c.NArg() > 0 {
			given = append(given, flag)
		} else if c.IsSet(flag) {
			given = append(given, "--"+flag)
		}
	}
	if len(given) > 1 {
		return fmt.Errorf("%s and %s do not go together", given[0], given[1])
	}
	return nil
}
