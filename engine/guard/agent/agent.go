// Package agent speaks the pre-tool hook protocols of coding agents.
//
// Each payload becomes one Call. A tool that reads or searches is put as the
// shell command that would do the same, so that one analysis judges them all.
package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

// Names are the agents whose protocols are known.
var Names = []string{"claude", "cursor", "gemini", "codex"}

const maxPayload = 64 << 20

// A Call is what an agent is about to do. With neither a command nor edits, it
// is a tool that the guard has no opinion on.
type Call struct {
	// Agent is who really called: Cursor also runs the hooks installed for Claude.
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
}

type payload struct {
	Event          string          `json:"hook_event_name"`
	Tool           string          `json:"tool_name"`
	Input          json.RawMessage `json:"tool_input"`
	Cwd            string          `json:"cwd"`
	CursorVersion  string          `json:"cursor_version"`
	WorkspaceRoots []string        `json:"workspace_roots"`
	Command        *string         `json:"command"`
	FilePath       string          `json:"file_path"`
}

// Read decodes the payload that the named agent sends on standard input.
func Read(name string, stdin io.Reader) (Call, error) {
	call := Call{Agent: name}
	if !slices.Contains(Names, name) {
		return call, fmt.Errorf("unknown agent %q; use claude, cursor, gemini or codex", name)
	}
	data, err := io.ReadAll(io.LimitReader(stdin, maxPayload+1))
	if err != nil {
		return call, fmt.Errorf("payload: %w", err)
	}
	if len(data) > maxPayload {
		return call, fmt.Errorf("payload: larger than %d MB", maxPayload>>20)
	}
	var p payload
	if err := json.Unmarshal(bytes.TrimLeft(data, "\ufeff"), &p); err != nil {
		return call, fmt.Errorf("payload: %w", err)
	}
	if p.CursorVersion != "" {
		call.Agent = "cursor"
	}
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
	var in input
	if err := json.Unmarshal(p.Input, &in); err != nil {
		return fmt.Errorf("tool_input: %w", err)
	}
	return translate(c, in)
}
