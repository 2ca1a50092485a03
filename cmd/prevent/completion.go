package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"prevent/engine/plumbing/yamlfile"
)

func init() {
	register(&cli.Command{
		Name:      "completion",
		Usage:     "print the completion script for a shell",
		ArgsUsage: "bash|zsh|fish",
		Description: `Examples:
   eval "$(prevent completion bash)"     in ~/.bashrc
   eval "$(prevent completion zsh)"      in ~/.zshrc, after compinit
   prevent completion fish | source      in ~/.config/fish/config.fish`,
		Action: printCompletion,
	})
	// The scripts call this with the words before the cursor and the one at it.
	// It only reads the list of commands, so pressing Tab can never run one.
	register(&cli.Command{
		Name: "__complete", Hidden: true, SkipFlagParsing: true,
		Action: func(c *cli.Context) error {
			for _, word := range completions(c.App.VisibleCommands(), c.Args().Slice()) {
				fmt.Println(word)
			}
			return nil
		},
	})
}

// Where the program offers no word, each script falls back to file names.
var completionScripts = map[string]string{
	"bash": `_prevent() {
  COMPREPLY=($("$1" __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _prevent prevent
`,
	"zsh": `_prevent() {
  local -a offered
  offered=(${(f)"$(${words[1]} __complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#offered )); then compadd -a offered; else _files; fi
}
compdef _prevent prevent
`,
	"fish": `function __prevent_words
  set -l current (commandline -ct)
  prevent __complete (commandline -opc)[2..] "$current" 2>/dev/null | string match -r '.+'
end
complete -c prevent -f -n '__prevent_words >/dev/null' -a '(__prevent_words)'
`,
}

func printCompletion(c *cli.Context) error {
	shell, err := oneArgument(c)
	if err != nil {
		return err
	}
	script, known := completionScripts[shell]
	if !known {
		return errors.New(yamlfile.Unknown("shell", shell, slices.Sorted(maps.Keys(completionScripts))))
	}
	fmt.Print(script)
	return nil
}

// completions returns what the last of words may become.
func completions(commands []*cli.Command, words []string) []string {
	if len(words) == 0 {
		return nil
	}
	before, current := words[:len(words)-1], words[len(words)-1]
	if strings.HasPrefix(words[0], "-") {
		before = append([]string{"check"}, before...)
	}
	command := &cli.Command{Subcommands: commands}
	for _, word := range before {
		if sub := command.Command(word); sub != nil {
			command = sub
		}
	}
	var offered []string
	switch {
	case len(before) > 0 && strings.HasPrefix(before[len(before)-1], "-") && takesValue(command, before[len(before)-1]):
		offered = flagValues(command, strings.TrimLeft(before[len(before)-1], "-"))
	case strings.HasPrefix(current, "-"):
		for _, flag := range command.VisibleFlags() {
			offered = append(offered, "--"+flag.Names()[0])
		}
	case command.Name == "completion":
		offered = slices.Sorted(maps.Keys(completionScripts))
	default:
		for _, sub := range command.VisibleCommands() {
			offered = append(offered, sub.Name)
		}
	}
	return slices.DeleteFunc(offered, func(word string) bool { return !strings.HasPrefix(word, current) })
}

// flagValues reads a flag's choices from a usage that ends as in ": text, json or sarif".
func flagValues(command *cli.Command, name string) []string {
	for _, flag := range command.Flags {
		documented, ok := flag.(cli.DocGenerationFlag)
		if !ok || !slices.Contains(flag.Names(), name) {
			continue
		}
		_, list, _ := strings.Cut(documented.GetUsage(), ": ")
		values := strings.Split(strings.Replace(list, " or ", ", ", 1), ", ")
		if len(values) > 1 && !slices.ContainsFunc(values, func(value string) bool { return strings.Contains(value, " ") }) {
			return values
		}
	}
	return nil
}
