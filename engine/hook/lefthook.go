package hook

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/yamlfile"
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
	path, hook, pinned string
}

func (j lefthookJob) file() string { return j.path }

func (j lefthookJob) install() (string, error) {
	text, err := readIfExists(j.path)
	if err != nil {
		return "", err
	}
	if j.installed() && !strings.Contains(text, j.endLine()) {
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
	if text, _ := readIfExists(j.path); filepath.Ext(j.path) == ".toml" {
		return runsGate(text) && strings.Contains(text, j.hook)
	}
	return wayToGate(j.in(j.path), j.hook) != nil
}

// in returns what a configuration says of the hook.
func (j lefthookJob) in(path string) *yaml.Node {
	return cmp.Or(yamlfile.Value(readConfig(path), j.hook), &yaml.Node{})
}

// A lefthookStep is a hook, or a group, job or command in it.
type lefthookStep struct {
	name string
	*yaml.Node
}

// wayToGate returns the steps from node down to the one that runs the gate, or nil.
func wayToGate(node *yaml.Node, name string) []lefthookStep {
	here := []lefthookStep{{name, node}}
	if run := yamlfile.Value(node, "run"); run != nil && runsGate(run.Value) {
		return here
	}
	for _, step := range stepsIn(node) {
		if below := wayToGate(step.Node, step.name); below != nil {
			return append(here, below...)
		}
	}
	return nil
}

func stepsIn(node *yaml.Node) (steps []lefthookStep) {
	if commands := yamlfile.Value(node, "commands"); commands != nil && commands.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(commands.Content, 2) {
			steps = append(steps, lefthookStep{pair[0].Value, pair[1]})
		}
	}
	if jobs := yamlfile.Value(yamlfile.At(node, "group"), "jobs"); jobs != nil {
		for _, job := range jobs.Content {
			steps = append(steps, lefthookStep{yamlfile.At(job, "name").Value, job})
		}
	}
	return steps
}

// hindrance names the setting, here or in the local configuration, that keeps the gate from some commits, or returns "".
func (j lefthookJob) hindrance() string {
	ext := filepath.Ext(j.path)
	local := j.in(strings.TrimSuffix(j.path, ext) + "-local" + ext)
	var excluded []string
	for i, step := range wayToGate(j.in(j.path), j.hook) {
		if siblings := stepsIn(local); i > 0 {
			local = &yaml.Node{}
			if at := slices.IndexFunc(siblings, func(s lefthookStep) bool { return s.name == step.name }); at >= 0 {
				local = siblings[at].Node
			}
		}
		setting := func(key string) *yaml.Node {
			return cmp.Or(yamlfile.Value(local, key), yamlfile.Value(step.Node, key), &yaml.Node{})
		}
		for _, key := range []string{"skip", "only", "glob"} {
			if value := setting(key); len(value.Content) > 0 || value.Value != "" && value.Value != "false" {
				return fmt.Sprintf("lefthook has `%s` set for %s", key, cmp.Or(step.name, "its job"))
			}
		}
		excluded = append(excluded, wordsOf(setting("exclude_tags"))...)
		if slices.ContainsFunc(append(wordsOf(setting("tags")), step.name), func(tag string) bool { return slices.Contains(excluded, tag) }) {
			return "lefthook's `exclude_tags` leaves it out"
		}
	}
	return ""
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
	run := "run: |\n" + indent(runGate(j.pinned), 2)
	command := "prevent:\n" + indent(run, 2)
	commands := "commands:\n" + indent(command, 2)

	at, column, body := len(lines), 1, j.hook+":\n"+indent(commands, 2)
	if len(doc.Content) > 0 {
		if key, hook := member(doc.Content[0], j.hook); key != nil {
			at, column, body = key.Line, childColumn(key, hook), commands
			if key, list := member(hook, "jobs"); key != nil {
				at, column, body = endOf(lines, key, list), childColumn(key, list), "- name: prevent\n"+indent(run, 2)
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

// endOf counts the lines up to the end of a list. Jobs run in order, and the gate is to judge what the others stage.
func endOf(lines []string, key, list *yaml.Node) int {
	end := key.Line
	for i := end; i < len(lines) && len(list.Content) > 0; i++ {
		text := strings.TrimLeft(lines[i], " ")
		switch column := 1 + len(lines[i]) - len(text); {
		case strings.TrimSpace(text) == "" || text[0] == '#' && column <= list.Column:
		case column > list.Column || column == list.Column && text[0] == '-':
			end = i + 1
		default:
			return end
		}
	}
	return end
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
