package hook

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"prevent/engine/plumbing/git"
)

// An agent is a coding agent that can call a program before it uses a tool.
type agent struct {
	name     string
	settings string // relative to the work tree
	events   []event
	timeout  int    // in the agent's own unit
	project  string // shell text for the project's root, as its hooks see it
	// flat is Cursor's layout: a "version" key, and entries with no inner list.
	flat bool
	// missing is shell code for when there is no binary, where exit 127 would refuse every call.
	missing string
	// switches are the settings files that can switch its hooks off, in rising rank; ~ is the user's home.
	switches []string
	advice   string
}

// An event that ends a turn gets turnFactor times the timeout.
type event struct {
	name, matcher string
	endsTurn      bool
}

const (
	notChecked = "prevent: not found; this call was NOT checked"
	// Copilot, which reads Claude's settings too, takes any exit but 0 for a refusal.
	passWithNotice = `echo '{"systemMessage":"` + notChecked + `"}'; exit 0`
	turnFactor     = 6
)

var agents = []agent{
	{
		name: "claude", settings: ".claude/settings.json", timeout: 10, project: "${CLAUDE_PROJECT_DIR:-.}", missing: passWithNotice,
		events:   []event{{name: "PreToolUse", matcher: "Bash|PowerShell|Monitor|Read|Grep|Glob|Edit|MultiEdit|Write|NotebookEdit"}, {name: "Stop", endsTurn: true}},
		switches: []string{"~/.claude/settings.json", ".claude/settings.json", ".claude/settings.local.json"},
	},
	{
		name: "cursor", settings: ".cursor/hooks.json", timeout: 10, project: "$CURSOR_PROJECT_DIR", flat: true,
		events: []event{
			{name: "beforeShellExecution"}, {name: "beforeReadFile"}, {name: "preToolUse", matcher: "Write|Read|Grep|Delete"}, {name: "stop", endsTurn: true},
		},
	},
	{
		// Without the braces, Gemini puts in a quoted path of its own.
		name: "gemini", settings: ".gemini/settings.json", timeout: 10_000, project: "${GEMINI_PROJECT_DIR}", missing: "echo '" + notChecked + "' >&2; exit 1",
		events: []event{
			{name: "BeforeTool", matcher: "run_shell_command|read_file|read_many_files|grep_search|search_file_content|glob|list_directory|write_file|replace"},
			{name: "AfterAgent", endsTurn: true},
		},
		switches: []string{"~/.gemini/settings.json", ".gemini/settings.json"},
	},
	{
		name: "codex", settings: ".codex/hooks.json", timeout: 10, project: "$(git rev-parse --show-toplevel)",
		events: []event{{name: "PreToolUse", matcher: "Bash|apply_patch|Edit|Write"}, {name: "Stop", endsTurn: true}},
		advice: "note: Codex skips a new hook until you trust it with /hooks",
	},
	{
		name: "copilot", settings: ".github/hooks/prevent.json", timeout: 10, project: "$(git rev-parse --show-toplevel)", flat: true, missing: passWithNotice,
		events:   []event{{name: "PreToolUse"}, {name: "Stop", endsTurn: true}},
		switches: []string{".github/copilot/settings.json", ".github/copilot/settings.local.json", ".github/hooks/prevent.json"},
	},
}

// InstallAgent adds `prevent guard` to the named agent's project settings.
func InstallAgent(dir, name string) ([]string, error) {
	a, root, err := locateAgent(dir, name)
	if err != nil {
		return nil, err
	}
	changed, err := a.edit(root, func(s *settings) error {
		if a.flat {
			s.ensureVersion()
		}
		for _, e := range a.events {
			if err := s.setHook(e.name, a.entry(e, pinnedFolder(root), runtime.GOOS == "windows")); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	lines := []string{a.name + ": installed in " + a.settings}
	if !changed {
		lines[0] = a.name + ": already installed in " + a.settings
	}
	if a.advice != "" {
		lines = append(lines, a.advice)
	}
	if !executable(filepath.Join(root, pinnedBinary(root))) && !onPath() {
		lines = append(lines, "note: prevent is not on PATH; until it is, the agent's calls run unchecked")
	}
	return lines, nil
}

// UninstallAgent takes out what InstallAgent put in.
func UninstallAgent(dir, name string) ([]string, error) {
	a, root, err := locateAgent(dir, name)
	if err != nil {
		return nil, err
	}
	changed, err := a.edit(root, (*settings).removeHooks)
	if err != nil {
		return nil, err
	}
	if !changed {
		return []string{a.name + ": was not installed"}, nil
	}
	return []string{a.name + ": removed from " + a.settings}, nil
}

// AgentStatus tells whether the named agent's project settings call the guard.
func AgentStatus(dir, name string) (lines []string, ok bool, err error) {
	a, root, err := locateAgent(dir, name)
	if err != nil {
		return nil, false, err
	}
	s, err := a.read(root)
	switch {
	case err != nil:
		return nil, false, err
	case !s.callsGuard():
		return []string{fmt.Sprintf("%s: not installed; run `prevent hook install --agent %[1]s`", a.name)}, false, nil
	}
	if cause := a.switchedOff(root); cause != "" {
		return []string{a.name + ": installed in " + a.settings + ", but no hook will run: " + cause}, false, nil
	}
	lines = []string{a.name + ": installed in " + a.settings}
	if last := a.events[len(a.events)-1]; s.value.Find("/hooks/"+last.name) == nil {
		lines = append(lines, "note: the end of a turn is not judged; run `prevent hook install --agent "+a.name+"` again")
	}
	return lines, true, nil
}

// switchedOff says which setting keeps the agent's hooks from running, or "".
func (a agent) switchedOff(root string) string {
	home, _ := os.UserHomeDir()
	off := map[string]string{}
	for _, name := range a.switches {
		path := filepath.Join(root, name)
		if rest, ok := strings.CutPrefix(name, "~"); ok {
			path = filepath.Join(home, rest)
		}
		text, _ := readIfExists(path) // what cannot be read sets nothing
		for key, isOff := range switchesIn(text) {
			if delete(off, key); isOff {
				off[key] = key + " in " + name + " switches it off"
			}
		}
	}
	return strings.Join(slices.Sorted(maps.Values(off)), "; ")
}

func locateAgent(dir, name string) (a agent, root string, err error) {
	i := slices.IndexFunc(agents, func(a agent) bool { return a.name == name })
	if i < 0 {
		return a, "", fmt.Errorf("unknown agent %q; use claude, cursor, gemini, codex or copilot", name)
	}
	root, err = git.In(dir).Line("rev-parse", "--show-toplevel")
	return agents[i], root, err
}

func (a agent) installed(root string) (bool, error) {
	s, err := a.read(root)
	return err == nil && s.callsGuard(), err
}

func (a agent) read(root string) (*settings, error) {
	text, err := readIfExists(filepath.Join(root, a.settings))
	if err != nil {
		return nil, err
	}
	s, err := parseSettings(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", a.settings, err)
	}
	return s, nil
}

// edit applies change to the settings. A file that it made is removed once nothing is left in it.
func (a agent) edit(root string, change func(*settings) error) (changed bool, err error) {
	s, err := a.read(root)
	if err != nil {
		return false, err
	}
	before := s.String()
	if err := change(s); err != nil {
		return false, fmt.Errorf("%s: %w", a.settings, err)
	}
	if s.String() == before {
		return false, nil
	}
	// JSON has no comments, so git's configuration remembers whose the file is.
	name, madeKey := filepath.Join(root, a.settings), "prevent.made-"+a.name
	if !exists(name) {
		_, _ = git.In(root).Line("config", "--local", madeKey, "true") // without it, the file is only kept
	} else if !s.callsGuard() {
		if _, err := git.In(root).Line("config", "--local", "--unset", madeKey); err == nil && s.empty() {
			err := os.Remove(name)
			_ = os.Remove(filepath.Dir(name)) // succeeds only if it is empty
			return true, err
		}
	}
	return true, writeFile(name, s.String(), 0o644)
}

// command holds no path of this machine, because the settings are committed.
func (a agent) command(bin string, windows bool) string {
	command := guardCommand + a.name
	switch { // on Windows the shell may be any of three
	case windows && bin != "":
		return "npx --no -- " + command
	case windows:
		return command
	}
	var steps []string
	if bin != "" {
		steps = append(steps, `PATH="`+a.project+"/"+bin+`:$PATH"`)
	}
	if a.missing != "" {
		steps = append(steps, "command -v prevent >/dev/null || { "+a.missing+"; }")
	}
	return strings.Join(append(steps, command), "; ")
}

// An entry is one item in an event's list, or in that item's own list.
type entry struct {
	Matcher    string  `json:"matcher,omitempty"`
	Type       string  `json:"type,omitempty"`
	Command    string  `json:"command,omitempty"`
	Bash       string  `json:"bash,omitempty"`
	PowerShell string  `json:"powershell,omitempty"`
	Timeout    int     `json:"timeout,omitempty"`
	Hooks      []entry `json:"hooks,omitempty"`
}

// entry looks for the binary in the folder bin of the repository first, unless that is "".
func (a agent) entry(e event, bin string, windows bool) entry {
	timeout := a.timeout
	if e.endsTurn {
		timeout *= turnFactor
	}
	switch {
	case a.name == "copilot":
		powerShell := `$env:PATH = "node_modules\.bin;$env:PATH"; if (Get-Command prevent -ErrorAction Ignore) { ` + guardCommand + a.name + `; exit $LASTEXITCODE }`
		return entry{Type: "command", Bash: a.command(bin, false), PowerShell: powerShell, Timeout: timeout}
	case a.flat:
		return entry{Matcher: e.matcher, Command: a.command(bin, windows), Timeout: timeout}
	}
	return entry{Matcher: e.matcher, Hooks: []entry{{Type: "command", Command: a.command(bin, windows), Timeout: timeout}}}
}

// pinnedFolder returns the folder in which a package of the repository has installed prevent, or "".
func pinnedFolder(root string) string {
	if pinned := pinnedBinary(root); executable(filepath.Join(root, pinned)) && !strings.ContainsAny(pinned, "$`\"\\") {
		return path.Dir(pinned)
	}
	return ""
}
