package shell

import (
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/yamlfile"
)

// A Program is one row of the table. docs/guard.md describes each key.
type Program struct {
	Names    []string       `yaml:"names"`
	Operands use            `yaml:"operands"`
	Skip     int            `yaml:"skip"`
	Sweeps   sweeping       `yaml:"sweeps"`
	Default  fallback       `yaml:"default"`
	Options  map[role]words `yaml:"options"`
	Opens    expression     `yaml:"opens"`
	Prints   printing       `yaml:"prints"`
}

// A use is what a program does with its operands.
type use string

const (
	useGuess      use = ""
	useData       use = "data"
	useRead       use = "read"
	useList       use = "list"
	useWrite      use = "write"
	useEdit       use = "edit"
	useRemove     use = "remove"
	useCopy       use = "copy"
	useMove       use = "move"
	usePatch      use = "patch"
	useCommand    use = "command"
	useWords      use = "words"
	useShell      use = "shell"
	useScript     use = "script"
	useSubcommand use = "subcommand"
	usePathspec   use = "pathspec"
)

// A role is what an option means. Those up to roleShell take a value.
type role string

const (
	roleValue   role = "value"
	rolePair    role = "pair"
	roleText    role = "text"
	roleRead    role = "read"
	roleScript  role = "script"
	roleFrom    role = "from"
	roleWrite   role = "write"
	roleInto    role = "into"
	roleChdir   role = "chdir"
	roleInclude role = "include"
	roleExclude role = "exclude"
	rolePrune   role = "prune"
	roleIgnore  role = "ignore"
	roleGlob    role = "glob"
	roleIGlob   role = "iglob"
	roleType    role = "type"
	roleTypeNot role = "type-not"
	roleDepth   role = "depth"
	roleWiden   role = "widen"
	roleCode    role = "code"
	roleShell   role = "shell"

	roleRecurse role = "recurse"
	roleFollow  role = "follow"
	roleEdit    role = "edit"
	roleNames   role = "names"
	roleList    role = "list"
	roleContent role = "content"
	roleQuiet   role = "quiet"
	// roleOptional takes a value only if it is attached, as in -uno.
	roleOptional role = "optional"
)

var (
	valueRoles = []role{
		roleValue, rolePair, roleText, roleRead, roleScript, roleFrom, roleWrite, roleInto, roleChdir, roleInclude, roleExclude,
		rolePrune, roleIgnore, roleGlob, roleIGlob, roleType, roleTypeNot, roleDepth, roleWiden, roleCode, roleShell,
	}
	flagRoles = []role{roleRecurse, roleFollow, roleEdit, roleNames, roleList, roleContent, roleQuiet, roleOptional}
)

type (
	// sweeping is how far a program descends with no option that asks for it.
	sweeping string
	// fallback is what a program takes when it has no operand.
	fallback string
	// printing is how a program's output follows from its input.
	printing string
	// words is a list, which may be written as one string with spaces.
	words []string
	// expression is a regular expression.
	expression struct{ *regexp.Regexp }
)

const (
	sweepsAll   sweeping = "all"
	sweepsLinks sweeping = "links"
	sweepsOne   sweeping = "one"

	fallbackHere  fallback = "here"
	fallbackInput fallback = "input"
	// fallbackCommand is a package manager's: a first operand that it does not know is a program to run.
	fallbackCommand fallback = "command"

	printsNothing   printing = "nothing"
	printsInput     printing = "input"
	printsSome      printing = "some"
	printsRewritten printing = "rewritten"
	printsOther     printing = "other"
	printsNames     printing = "names"
)

func (u *use) UnmarshalYAML(node *yaml.Node) error {
	return choose(node, u, useData, useRead, useList, useWrite, useEdit, useRemove, useCopy, useMove, usePatch,
		useCommand, useWords, useShell, useScript, useSubcommand, usePathspec)
}

func (r *role) UnmarshalYAML(node *yaml.Node) error {
	return choose(node, r, slices.Concat(valueRoles, flagRoles)...)
}

func (s *sweeping) UnmarshalYAML(node *yaml.Node) error {
	return choose(node, s, sweepsAll, sweepsLinks, sweepsOne)
}

func (f *fallback) UnmarshalYAML(node *yaml.Node) error {
	return choose(node, f, fallbackHere, fallbackInput, fallbackCommand)
}

func (p *printing) UnmarshalYAML(node *yaml.Node) error {
	return choose(node, p, printsNothing, printsInput, printsSome, printsRewritten, printsOther, printsNames)
}

func choose[T ~string](node *yaml.Node, into *T, choices ...T) error {
	if *into = T(node.Value); !slices.Contains(choices, *into) {
		return yamlfile.Errorf(node, "%q is not one of %v", node.Value, choices)
	}
	return nil
}

func (w *words) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = strings.Fields(node.Value)
		return nil
	}
	return node.Decode((*[]string)(w))
}

func (e *expression) UnmarshalYAML(node *yaml.Node) error {
	re, err := regexp.Compile(node.Value)
	if err != nil {
		return yamlfile.Errorf(node, "%v", err)
	}
	e.Regexp = re
	return nil
}
