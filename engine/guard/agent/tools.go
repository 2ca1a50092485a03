package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"
)

// input holds the keys of every known tool, under each agent's name for them.
type input struct {
	Command          stringOrList `json:"command"`
	WorkingDirectory string       `json:"working_directory"`
	Workdir          string       `json:"workdir"`
	DirPath          string       `json:"dir_path"`

	FilePath     string `json:"file_path"`
	AbsolutePath string `json:"absolute_path"`
	NotebookPath string `json:"notebook_path"`
	Path         string `json:"path"`

	Pattern        string       `json:"pattern"`
	Glob           string       `json:"glob"`
	Type           string       `json:"type"`
	IncludePattern string       `json:"include_pattern"`
	Include        stringOrList `json:"include"`
	Exclude        stringOrList `json:"exclude"`
	Paths          stringOrList `json:"paths"`

	Content  *string       `json:"content"`
	Contents *string       `json:"contents"`
	FileText *string       `json:"file_text"`
	Code     *string       `json:"code"`
	Edits    []replacement `json:"edits"`
	// Replacements each name a file of their own.
	Replacements []input `json:"replacements"`
	Patch        string  `json:"patch"`
	PatchInput   string  `json:"input"`
	Query        string  `json:"query"`
	replacement
}

func (in input) file() string { return cmp.Or(in.FilePath, in.AbsolutePath, in.NotebookPath, in.Path) }

func (in input) folder() string { return cmp.Or(in.Path, in.DirPath, in.FilePath, ".") }

type stringOrList []string

func (s *stringOrList) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		*s = make([]string, 1)
		return json.Unmarshal(data, &(*s)[0])
	}
	return json.Unmarshal(data, (*[]string)(s))
}

func (s stringOrList) last() string {
	if len(s) == 0 {
		return ""
	}
	return s[len(s)-1]
}

func translator(tool string) func(*Call, input) error {
	switch tool {
	case "Bash", "PowerShell", "Monitor", "Shell", "run_shell_command", "shell", "bash", "powershell", "run_in_terminal":
		return (*Call).shell
	case "Read", "read_file", "view":
		return (*Call).readFile
	case "read_many_files":
		return (*Call).readMany
	case "Grep", "grep_search", "search_file_content", "grep", "rg":
		return (*Call).search
	case "Glob", "glob", "file_search":
		return (*Call).glob
	case "LS", "list_directory", "list_dir":
		return (*Call).listFolder
	case "Write", "write_file", "Edit", "MultiEdit", "replace", "NotebookEdit", "Delete", "create", "edit", "str_replace_editor",
		"create_file", "replace_string_in_file", "multi_replace_string_in_file", "insert_edit_into_file":
		return (*Call).edit
	case "apply_patch", "applypatch":
		return (*Call).patch
	}
	return nil
}

var (
	errNoFile    = errors.New("tool_input has no file_path")
	errNoCommand = errors.New("tool_input has no command")
)

func (c *Call) shell(in input) error {
	if dir := cmp.Or(in.WorkingDirectory, in.Workdir, in.DirPath); filepath.IsAbs(dir) {
		c.Dir = dir
	} else if dir != "" {
		c.Dir = filepath.Join(c.Dir, dir)
	}
	switch {
	case len(in.Command) == 1:
		c.Command = in.Command[0]
	case len(in.Command) > 1:
		c.Command = quote(in.Command...)
	case c.Tool != "Monitor": // which may watch a socket instead
		return errNoCommand
	}
	// Codex applies a patch that is given to the shell, too.
	script := strings.TrimSpace(in.Command.last())
	if len(in.Command) == 2 {
		script = in.Command[0]
	}
	folder := ""
	if before, after, found := strings.Cut(script, "&&"); found && strings.HasPrefix(before, "cd ") {
		folder, script = strings.Trim(before[len("cd "):], ` "'`), strings.TrimSpace(after)
	}
	if strings.HasPrefix(script, "apply_patch") || strings.HasPrefix(script, "applypatch") {
		_ = c.patch(in) // with no file named, it is only a command
		for i, e := range c.Edits {
			c.Edits[i].Path, c.Edits[i].MoveTo = within(folder, e.Path), within(folder, e.MoveTo)
		}
	}
	return nil
}

func within(folder, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

func (c *Call) readFile(in input) error {
	if in.file() == "" {
		return errNoFile
	}
	c.as(in.file(), "cat", "--", in.file())
	return nil
}

func (c *Call) search(in input) error {
	argv := []string{"rg", "-e", "x"}
	for _, globs := range append([]string{in.Glob, in.IncludePattern}, in.Include...) {
		for _, glob := range splitGlobs(globs) {
			argv = append(argv, globOptions(glob, in.folder())...)
		}
	}
	if in.Type != "" {
		argv = append(argv, "--type", in.Type)
	}
	c.as(in.folder(), append(argv, "--", in.folder())...)
	return nil
}

// splitGlobs parts "*.ts,*.js" and "*.ts *.js", but not "*.{ts,js}".
func splitGlobs(globs string) []string {
	return strings.FieldsFunc(globs, func(r rune) bool { return r == ' ' || r == ',' && !strings.Contains(globs, "{") })
}

// globOptions lets a glob start from the searched folder or from the working
// one, since the tools differ in that.
func globOptions(glob, folder string) []string {
	glob = strings.TrimPrefix(glob, "./")
	if folder != "." && strings.Contains(glob, "/") && !strings.HasPrefix(glob, "!") {
		glob = "**/" + glob
	}
	return []string{"--glob", glob}
}

func (c *Call) glob(in input) error {
	in.Pattern = cmp.Or(in.Pattern, in.Query)
	pattern := in.Pattern
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	if !filepath.IsAbs(pattern) {
		pattern = in.folder() + "/" + pattern
	}
	c.as(in.folder(), "ls", "-d", "--", pattern)
	c.Label = c.Tool + " " + in.Pattern
	return nil
}

func (c *Call) listFolder(in input) error {
	c.as(in.folder(), "ls", "--", in.folder())
	return nil
}

// readMany takes files, folders and globs, less the globs in exclude.
func (c *Call) readMany(in input) error {
	paths := slices.Concat(in.Include, in.Paths)
	if len(paths) == 0 {
		return errors.New("tool_input has no include")
	}
	var excludes, commands []string
	for _, glob := range in.Exclude {
		excludes = append(excludes, "--glob", "!"+glob)
	}
	for _, path := range paths {
		argv := []string{"rg", "-e", "x"}
		if strings.ContainsAny(path, "*?{") && filepath.IsLocal(path) {
			argv, path = append(argv, globOptions(path, ".")...), "."
		}
		commands = append(commands, quote(slices.Concat(argv, excludes, []string{"--", path})...))
	}
	c.Command, c.Label = strings.Join(commands, "\n"), c.Tool+" "+strings.Join(paths, " ")
	return nil
}

// as puts a tool that is aimed at path as a command.
func (c *Call) as(path string, argv ...string) {
	c.Command, c.Label, c.Path = quote(argv...), c.Tool+" "+path, path
}

func quote(argv ...string) string {
	quoted := make([]string, len(argv))
	for i, arg := range argv {
		quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}
