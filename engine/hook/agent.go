package hook

import (
	"fmt"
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
	// blocksOn127 is set where a missing binary would refuse every call.
	blocksOn127 bool
	advice      string
}

type event struct{ name, matcher string }

var agents = []agent{
	{
		name: "claude", settings: ".claude/settings.json", timeout: 10, project: "$CLAUDE_PROJECT_DIR",
		events: []event{{"PreToolUse", "Bash|PowerShell|Monitor|Read|Grep|Glob|Edit|MultiEdit|Write|NotebookEdit"}},
	},
	{
		name: "cursor", settings: ".cursor/hooks.json", timeout: 10, project: "$CURSOR_PROJECT_DIR", flat: true,
		events: []event{{"beforeShellExecution", ""}, {"beforeReadFile", ""}, {"preToolUse", "Write|Read|Grep|Delete"}},
	},
	{
		name: "gemini", settings: ".gemini/settings.json", timeout: 10_000, project: "$GEMINI_PROJECT_DIR", blocksOn127: true,
		events: []event{{"BeforeTool", "run_shell_command|read_file|read_many_files|grep_search|search_file_content|glob|list_directory|write_file|replace"}},
	},
	{
		name: "codex", settings: ".codex/hooks.json", timeout: 10, project: "$(git rev-parse --show-toplevel)",
		events: []event{{"PreToolUse", "Bash|apply_patch|Edit|Write"}},
		advice: "note: Codex skips a new hook until you trust it with /hooks",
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
			if err := s.setHook(e.name, a.entry(e, a.command(root))); err != nil {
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
	case s.hooksDisabled():
		return []string{a.name + ": installed in " + a.settings + ", but no hook will run: disableAllHooks is set"}, false, nil
	}
	return []string{a.name + ": installed in " + a.settings}, true, nil
}

func locateAgent(dir, name string) (a agent, root string, err error) {
	i := slices.IndexFunc(agents, func(a agent) bool { return a.name == name })
	if i < 0 {
		return a, "", fmt.Errorf("unknown agent %q; use claude, cursor, gemini or codex", name)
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
func (a agent) command(root string) string {
	command := guardCommand + a.name
	if runtime.GOOS == "windows" {
		return command // the agent's shell may not be POSIX
	}
	var steps []string
	if pinned := pinnedBinary(root); executable(filepath.Join(root, pinned)) && !strings.ContainsAny(pinned, "$`\"\\") {
		steps = append(steps, `PATH="`+a.project+"/"+path.Dir(pinned)+`:$PATH"`)
	}
	if a.blocksOn127 {
		steps = append(steps, "command -v prevent >/dev/null || { echo 'prevent: not found; this call was NOT checked' >&2; exit 1; }")
	}
	return strings.Join(append(steps, command), "; ")
}

// An entry is one item in an event's list, or in that item's own list.
type entry struct {
	Matcher string  `json:"matcher,omitempty"`
	Type    string  `json:"type,omitempty"`
	Command string  `json:"command,omitempty"`
	Timeout int     `json:"timeout,omitempty"`
	Hooks   []entry `json:"hooks,omitempty"`
}

func (a agent) entry(e event, command string) entry {
	if a.flat {
		return entry{Matcher: e.matcher, Command: command, Timeout: a.timeout}
	}
	return entry{Matcher: e.matcher, Hooks: []entry{{Type: "command", Command: command, Timeout: a.timeout}}}
}
