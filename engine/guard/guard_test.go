package guard

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"prevent/engine/guard/agent"
	"prevent/engine/guard/seal"
	"prevent/policy"
)

// secret is in the sealed files of the scratch tree, and nowhere else.
const secret = "hello-from-behind-the-seal"

const scratchPolicy = `seals:
  translation:
    forbid: ["**/*.source.json"]
    stages: [draft]
    instead: Add --glob '*.target.json', or read the log.
    wrappers: [traced]
  blind:
    forbid: ["**/*.source.json"]
    names: hidden
    instead: Read the brief.
`

// scratch makes a work tree with sealed files, and links and lists that lead to them.
func scratch(t testing.TB) Tree {
	t.Helper()
	root := filepath.Join(t.TempDir(), "repo")
	for name, text := range map[string]string{
		".git/HEAD":                "ref: refs/heads/main\n",
		".git/hooks/pre-commit":    "#!/bin/sh\nprevent check\n",
		".claude/settings.json":    `{"hooks": {"PreToolUse": [{"hooks": [{"command": "prevent guard --agent claude"}]}]}}`,
		".prevent/policy.yaml":     scratchPolicy,
		"README.md":                "hello\n",
		"package.json":             "{}\n",
		"content/fr/a.source.json": secret + "\n",
		"content/fr/a.target.json": "hello\n",
		"content/it/b.source.json": secret + "\n",
		"docs/list":                "src/app.ts\ncontent/fr/a.source.json\n",
		"src/app.ts":               "// hello\n",
	} {
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(text), 0o644))
	}
	must(t, os.Symlink("../content/fr/a.source.json", filepath.Join(root, "docs/shortcut.txt")))
	must(t, os.Symlink("../content/fr", filepath.Join(root, "docs/locales")))
	return Trees(root)[0]
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, tree Tree) *Guard {
	t.Helper()
	g, err := Open(tree, time.Now())
	must(t, err)
	return g
}

func TestCommands(t *testing.T) {
	files, err := filepath.Glob("testdata/*.commands")
	must(t, err)
	tree := scratch(t)
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		trials, err := open(t, tree).Try(t.Context(), file, string(text), tree.Root)
		must(t, err)
		for _, trial := range trials {
			if trial.Expected == "" || !trial.Met() {
				t.Errorf("%s:%d: %s: %s\n%v", file, trial.Line, trial.Expected, trial.Command, trial.Refusals)
			}
		}
	}
}

// Leaving out the rules that a call does not concern must change no decision.
func TestConcernsOnlySaveTime(t *testing.T) {
	tree := scratch(t)
	g := open(t, tree)
	text, err := os.ReadFile("testdata/unarmed.commands")
	must(t, err)
	for _, trial := range parseTrials(string(text)) {
		facts := g.Facts(agent.Call{Dir: tree.Root, Command: trial.Command})
		some, err := g.policy.Refusals(t.Context(), facts, facts.concerns())
		must(t, err)
		all, err := g.policy.Refusals(t.Context(), facts, policy.Concerns{Git: []string{"commit"}, Hooks: true, Gate: true})
		must(t, err)
		if !slices.Equal(some, all) {
			t.Errorf("%s: %v, but with every rule %v", trial.Command, some, all)
		}
	}
}

// payloads gives each agent's documented payload for a shell command.
func payloads(t *testing.T, dir, command string) map[string][]string {
	quoted := func(s string) string {
		data, err := json.Marshal(s)
		must(t, err)
		return string(data)
	}
	fill := strings.NewReplacer("DIR", quoted(dir), "COMMAND", quoted(command)).Replace
	bash := fill(`{"session_id":"s","cwd":DIR,"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":COMMAND}}`)
	return map[string][]string{
		"claude": {bash, fill(`{"cwd":DIR,"hook_event_name":"PreToolUse","tool_name":"Monitor","tool_input":{"command":COMMAND,"timeout_ms":1}}`)},
		"codex":  {bash},
		"gemini": {fill(`{"cwd":DIR,"hook_event_name":"BeforeTool","tool_name":"run_shell_command","tool_input":{"command":COMMAND}}`)},
		"cursor": {
			fill("\ufeff\ufeff" + `{"cursor_version":"2","workspace_roots":[],"hook_event_name":"beforeShellExecution","command":COMMAND,"cwd":DIR}`),
			fill(`{"cursor_version":"2","hook_event_name":"preToolUse","tool_name":"Shell","tool_input":{"command":COMMAND,"working_directory":DIR}}`),
		},
	}
}

func TestSituationsHoldForEveryAgentUntilTheSealEnds(t *testing.T) {
	tree := scratch(t)
	store := tree.Seals(time.Now())
	text, err := os.ReadFile("testdata/situations.commands")
	must(t, err)
	for _, trial := range parseTrials(string(text)) {
		switch trial.Expected {
		case "arm":
			name, target, _ := strings.Cut(trial.Command, " ")
			must(t, store.Arm(seal.Armed{Name: name, Target: target, Expires: store.Now.Add(time.Hour)}))
			continue
		case "release":
			_, err := store.Release("", "")
			must(t, err)
			continue
		}
		var call agent.Call
		for name, forms := range payloads(t, tree.Root, trial.Command) {
			for _, payload := range forms {
				call, err = agent.Read(name, strings.NewReader(payload))
				must(t, err)
				if d, err := Check(t.Context(), call, store.Now); err != nil || d.Refused() != (trial.Expected == "refuse") {
					t.Errorf("%s: want %s for %s, got %+v, %v", name, trial.Expected, payload, d, err)
				}
			}
		}
		if d, err := Check(t.Context(), call, store.Now.Add(time.Hour)); err != nil || d.Refused() {
			t.Errorf("%s: after the seal expired, got %+v, %v", trial.Command, d, err)
		}
	}
}

func TestTools(t *testing.T) {
	tree := scratch(t)
	for _, test := range []struct{ seal, tool, input, rule string }{
		{"translation", "Read", `{"file_path":"ROOT/content/fr/a.source.json"}`, "sealed-read"},
		{"translation", "Read", `{"file_path":"ROOT/docs/shortcut.txt"}`, "sealed-read"},
		{"translation", "Read", `{"file_path":"ROOT/content/fr/a.target.json"}`, ""},
		{"translation", "read_file", `{"file_path":"content/fr/a.source.json"}`, "sealed-read"},
		{"translation", "read_many_files", `{"include":["src","content/**/*.json"]}`, "sealed-sweep"},
		{"translation", "read_many_files", `{"include":["content"],"exclude":["**/*.source.json"]}`, ""},
		{"translation", "Grep", `{"pattern":"hello"}`, "sealed-sweep"},
		{"translation", "Grep", `{"pattern":"hello","glob":"*.ts,*.json"}`, "sealed-sweep"},
		{"translation", "Grep", `{"pattern":"hello","path":"ROOT/content","glob":"fr/*.json"}`, "sealed-sweep"},
		{"translation", "Grep", `{"pattern":"hello","glob":"*.{ts,tsx}"}`, ""},
		{"translation", "Grep", `{"pattern":"hello","type":"ts"}`, ""},
		{"translation", "Grep", `{"pattern":"hello","path":"ROOT/src"}`, ""},
		{"translation", "grep_search", `{"pattern":"hello","dir_path":"content"}`, "sealed-sweep"},
		{"translation", "grep_search", `{"pattern":"hello","include_pattern":"*.target.json"}`, ""},
		{"translation", "run_shell_command", `{"command":"cat a.source.json","dir_path":"content/fr"}`, "sealed-read"},
		{"translation", "Glob", `{"pattern":"**/*.json"}`, ""},
		{"blind", "Glob", `{"pattern":"**/*.json"}`, "sealed-names"},
		{"blind", "Glob", `{"pattern":"**/*.ts"}`, ""},
		{"blind", "list_directory", `{"dir_path":"content/fr"}`, "sealed-names"},
		{"translation", "Edit", `{"file_path":"ROOT/content/fr/a.source.json","old_string":"h","new_string":"j"}`, "sealed-read"},
		{"translation", "Write", `{"file_path":"ROOT/.prevent/policy.yaml","content":""}`, "edit-policy"},
		{"translation", "Delete", `{"file_path":"ROOT/.git/prevent/seal.json"}`, "edit-policy"},
		{"translation", "write_file", `{"file_path":".git/hooks/pre-commit","content":""}`, "edit-hook"},
		{"translation", "apply_patch", `{"command":"*** Begin Patch\n*** Delete File: .claude/settings.json\n*** End Patch"}`, "edit-hook"},
		{"translation", "Write", `{"file_path":"ROOT/notes.md","content":"cat content/fr/a.source.json"}`, ""},
	} {
		g := open(t, tree)
		must(t, g.Assume([]seal.Armed{{Name: test.seal, Target: "content"}}))
		payload := strings.ReplaceAll(`{"cwd":"ROOT","tool_name":"`+test.tool+`","tool_input":`+test.input+`}`, "ROOT", tree.Root)
		call, err := agent.Read("claude", strings.NewReader(payload))
		must(t, err)
		refusals, err := g.Refusals(t.Context(), call)
		must(t, err)
		if got := append(refusals, Refusal{})[0].Rule; got != test.rule {
			t.Errorf("%s %s: refused by %q, want %q", test.tool, test.input, got, test.rule)
		}
	}
}

func TestAPanicLetsTheCallRun(t *testing.T) {
	d := FailOpen(t.Context(), func() (Decision, error) { panic("boom") })
	if d.Refused() || d.Unchecked == nil || !strings.Contains(d.Unchecked.Error(), "boom") {
		t.Errorf("got %+v", d)
	}
}

func TestRunningOutOfTimeLetsTheCallRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	d := FailOpen(ctx, func() (Decision, error) {
		cancel()
		<-t.Context().Done()
		return Decision{Refusals: []Refusal{{}}}, nil
	})
	if d.Refused() || !errors.Is(d.Unchecked, context.Canceled) {
		t.Errorf("got %+v", d)
	}
}
