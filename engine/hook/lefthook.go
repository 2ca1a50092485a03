package hook

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// lefthookConfig returns the path of lefthook's configuration, or "".
func lefthookConfig(root string) string {
	for _, ext := range []string{".yml", ".yaml", ".toml", ".json", ".jsonc"} {
		for _, stem := range []string{"lefthook", ".lefthook", ".config/lefthook"} {
			if path := filepath.Join(root, stem+ext); exists(path) {
				return path
			}
		}
	}
	return ""
}

// lefthookRuns reports whether lefthook has written git's hooks.
func (r repo) lefthookRuns() bool {
	return slices.ContainsFunc([]string{"pre-commit", "prepare-commit-msg", "commit-msg", "pre-push"}, func(name string) bool {
		text, _ := readIfExists(filepath.Join(r.hooks, name)) // an unreadable hook is not lefthook's
		return strings.Contains(strings.ToLower(text), "lefthook")
	})
}

// A lefthookJob is the block as a command in lefthook's configuration. It is
// spliced in as text, because encoding the YAML again would reformat it.
type lefthookJob struct {
	path string
	hook string
}

func (j lefthookJob) file() string { return j.path }

func (j lefthookJob) install() (string, error) {
	text, err := readIfExists(j.path)
	if err != nil {
		return "", err
	}
	if j.addedByHand(text) {
		return "already installed", nil
	}
	if ext := filepath.Ext(j.path); ext != ".yml" && ext != ".yaml" {
		return "", j.cannotEdit()
	}
	lines, err := j.without(text)
	if err != nil {
		return "", err
	}
	updated, err := j.with(lines)
	if err != nil {
		return "", err
	}
	if updated == text {
		return "already installed", nil
	}
	return "installed", writeFile(j.path, updated, 0o644)
}

func (j lefthookJob) uninstall() (bool, error) {
	text, err := readIfExists(j.path)
	if err != nil || !strings.Contains(text, beginMark) {
		return false, err
	}
	lines, err := j.without(text)
	if rest := strings.Join(lines, ""); err == nil && rest != text {
		return true, writeFile(j.path, rest, 0o644)
	}
	return false, err
}

func (j lefthookJob) installed() bool {
	text, _ := readIfExists(j.path) // lefthook cannot run what cannot be read
	return j.addedByHand(text) || strings.Contains(text, j.endLine())
}

func (j lefthookJob) addedByHand(text string) bool {
	return strings.Contains(text, "prevent check") && strings.Contains(text, j.hook)
}

func (j lefthookJob) cannotEdit() error {
	return fmt.Errorf("this layout cannot be edited safely; under %s, add a command that runs `prevent check`", j.hook)
}

// endLine names the hook, because one file holds the blocks of both.
func (j lefthookJob) endLine() string { return endMark + " " + j.hook }

func (j lefthookJob) without(text string) ([]string, error) {
	lines := slices.Collect(strings.Lines(text))
	return withoutBlocks(text, func(line int) bool {
		end := slices.IndexFunc(lines[line:], func(l string) bool { return strings.Contains(l, endMark) })
		return end < 0 || strings.TrimSpace(lines[line+end]) == j.endLine()
	})
}

// with adds the block at the deepest level that the configuration already has.
func (j lefthookJob) with(lines []string) (string, error) {
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(strings.Join(lines, "")), &doc); err != nil {
		return "", err
	}
	run := "run: |\n" + indent(runGate, 2)
	command := "prevent:\n" + indent(run, 2)
	commands := "commands:\n" + indent(command, 2)

	at, column, body := len(lines), 1, j.hook+":\n"+indent(commands, 2)
	if len(doc.Content) > 0 {
		if key, hook := member(doc.Content[0], j.hook); key != nil {
			at, column, body = key.Line, childColumn(key, hook), commands
			if key, list := member(hook, "jobs"); key != nil {
				at, column, body = key.Line, childColumn(key, list), "- name: prevent\n"+indent(run, 2)
			} else if key, list := member(hook, "commands"); key != nil {
				at, column, body = key.Line, childColumn(key, list), command
			}
		}
	}
	block := indent(beginLine+"\n"+body+j.endLine()+"\n", column-1)
	if len(lines) > 0 && strings.HasSuffix(lines[0], "\r\n") {
		block = strings.ReplaceAll(block, "\n", "\r\n")
	}
	updated := insert(lines, at, block)
	if !validYAML(updated) {
		return "", j.cannotEdit()
	}
	return updated, nil
}

// validYAML decodes in full, which also finds a key that is given twice.
func validYAML(text string) bool {
	var value any
	return yaml.Unmarshal([]byte(text), &value) == nil
}

func member(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == name {
			return mapping.Content[i], mapping.Content[i+1]
		}
	}
	return nil, nil
}

func childColumn(key, value *yaml.Node) int {
	if len(value.Content) == 0 {
		return key.Column + 2
	}
	return value.Column
}

func indent(text string, width int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(strings.Repeat(" ", width) + line)
	}
	return out.String()
}
