// Package agent speaks the pre-tool hook protocols of coding agents.
//
// Each payload becomes one Call. A tool that reads or searches is put as the
// shell command that would do the same, so that one analysis judges them all.
package agent

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Names are the agents whose protocols are known.
var Names = []string{"claude", "cursor", "gemini", "codex", "copilot"}

const maxPayload = 64 << 20

// A Call is what an agent is about to do. With neither a command nor edits, it
// is a tool that the guard has no opinion on.
type Call struct {
	// Agent is who really called: Cursor and Copilot also run the hooks installed for Claude.
	Agent string
	Tool  string
	// Dir is the working folder, or empty if the payload has none.
	Dir     string
	Command string
	// Label stands for Command in messages, when the agent did not type it.
	Label string
	// Path is the file or folder that a reading tool is aimed at.
	Path  string
	Edits []Edit
	// EndsTurn is set when the agent has finished, and Resumed if it is not to be sent back (again).
	EndsTurn, Resumed bool

	event, mode string
}

type payload struct {
	Event          string         `json:"hook_event_name"`
	Tool           string         `json:"tool_name"`
	Input          jsontext.Value `json:"tool_input"`
	Args           jsontext.Value `json:"tool_args"`
	Cwd            string         `json:"cwd"`
	Mode           string         `json:"permission_mode"`
	Timestamp      jsontext.Value `json:"timestamp"`
	CursorVersion  string         `json:"cursor_version"`
	WorkspaceRoots []string       `json:"workspace_roots"`
	Command        *string        `json:"command"`
	FilePath       string         `json:"file_path"`

	StopReason     string `json:"stop_reason"`
	StopHookActive bool   `json:"stop_hook_active"`
	LoopCount      int    `json:"loop_count"`
	Status         string `json:"status"`
}

// decode takes filePath for file_path, since the agents differ in that.
func decode(data []byte, into any) error {
	return json.Unmarshal(data, into, json.MatchCaseInsensitiveNames(true), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// Read decodes the payload that the named agent sends on standard input.
func Read(name string, stdin io.Reader) (Call, error) {
	call := Call{Agent: name}
	if !slices.Contains(Names, name) {
		return call, fmt.Errorf("unknown agent %q; use one of %s", name, strings.Join(Names, ", "))
	}
	data, err := io.ReadAll(io.LimitReader(stdin, maxPayload+1))
	if err != nil {
		return call, fmt.Errorf("payload: %w", err)
	}
	if len(data) > maxPayload {
		return call, fmt.Errorf("payload: larger than %d MB", maxPayload>>20)
	}
	var p payload
	if err := decode(bytes.TrimLeft(data, "\ufeff"), &p); err != nil {
		return call, fmt.Errorf("payload: %w", err)
	}
	if p.CursorVersion != "" {
		call.Agent = "cursor"
	} else if name == "claude" && p.Timestamp != nil { // Claude Code sends none
		call.Agent = "copilot"
	}
	call.event, call.mode = p.Event, p.Mode
	if call.Tool, call.Dir = p.Tool, p.Cwd; call.Dir == "" && len(p.WorkspaceRoots) > 0 {
		call.Dir = p.WorkspaceRoots[0]
	}
	if err := call.fill(p); err != nil {
		return call, fmt.Errorf("payload: %w", err)
	}
	return call, nil
}

func (c *Call) fill(p payload) error {
	switch {
	case p.Tool == "" && (p.StopReason != "" || slices.Contains([]string{"Stop", "stop", "AfterAgent"}, p.Event)):
		c.EndsTurn, c.Resumed = true, p.StopHookActive || p.LoopCount > 0 || cmp.Or(p.Status, "completed") != "completed"
		return nil
	case p.Tool == "" && p.Command != nil: // Cursor's beforeShellExecution
		c.Tool, c.Command = "Shell", *p.Command
		return nil
	case p.Event == "beforeReadFile":
		c.Tool = "Read"
		return c.readFile(input{FilePath: p.FilePath})
	case p.Tool == "":
		return errors.New("no tool_name")
	}
	translate := translator(p.Tool)
	if translate == nil {
		return nil
	}
	if p.Input == nil {
		p.Input = p.Args
	}
	// Copilot may send the arguments as a string: of JSON, or a bare patch.
	var in input
	if decode(p.Input, &in.Patch) == nil && !strings.HasPrefix(in.Patch, "{") {
		return translate(c, in)
	} else if in.Patch != "" {
		p.Input, in.Patch = []byte(in.Patch), ""
	}
	if err := decode(p.Input, &in); err != nil {
		return fmt.Errorf("tool_input: %w", err)
	}
	return translate(c, in)
}
