package hook

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/yamlfile"
)

const preCommitConfig = ".pre-commit-config.yaml"

// delegate returns the file from which a hook manager runs the gate for a git hook that does not call it itself, or "".
func (r repo) delegate(s site, name string) string {
	text, _ := readIfExists(s.file())        // what cannot be read runs nothing
	if strings.Contains(text, "hook-impl") { // the pre-commit framework, which also runs the hook that it found
		if config := filepath.Join(r.root, preCommitConfig); preCommitRuns(readConfig(config), name) {
			return config
		}
		if legacy := (script{path: s.file() + ".legacy"}); legacy.installed() {
			return legacy.path
		}
	}
	return ""
}

// preCommitRuns reports whether the pre-commit framework's configuration has the gate at a stage.
func preCommitRuns(config *yaml.Node, stage string) bool {
	for _, repo := range yamlfile.At(config, "repos").Content {
		for _, hook := range yamlfile.At(repo, "hooks").Content {
			entry, stages := yamlfile.Value(hook, "entry"), yamlfile.Value(hook, "stages")
			if entry != nil {
				stages = cmp.Or(stages, yamlfile.Value(config, "default_stages"))
			}
			isGate := entry == nil && yamlfile.At(hook, "id").Value == "prevent" || entry != nil && runsGate(entry.Value)
			if isGate && (stages == nil || slices.ContainsFunc(wordsOf(stages), func(s string) bool { return s == stage || "pre-"+s == stage })) {
				return true
			}
		}
	}
	return false
}

// overwriter warns of a manager that writes a hook anew at each install, and is not told of the gate. It returns "" if there is none.
func (r repo) overwriter(name string) string {
	for _, file := range []string{".simple-git-hooks.json", "simple-git-hooks.json", "package.json"} {
		config := readConfig(filepath.Join(r.root, file))
		if file == "package.json" {
			config = yamlfile.Value(config, "simple-git-hooks")
		}
		if config != nil && len(config.Content) > 0 && !runsGate(yamlfile.At(config, name).Value) {
			return "note: simple-git-hooks will drop the block at its next run; add `prevent check` to its " + name + " in " + file
		}
	}
	return ""
}

// readConfig parses YAML or JSON. A file that is missing or broken configures nothing.
func readConfig(path string) *yaml.Node {
	text, _ := readIfExists(path)
	data := []byte(text)
	if strings.HasPrefix(filepath.Ext(path), ".json") {
		data, _ = hujson.Minimize([]byte(strings.TrimPrefix(text, "\ufeff")))
	}
	root, err := yamlfile.Parse(path, data)
	if err != nil {
		return &yaml.Node{}
	}
	return root
}

// wordsOf returns the items of a list, or the words of a text.
func wordsOf(node *yaml.Node) []string {
	words := strings.Fields(node.Value)
	for _, item := range node.Content {
		words = append(words, item.Value)
	}
	return words
}
