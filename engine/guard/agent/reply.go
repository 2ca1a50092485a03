package agent

import (
	"encoding/json"
	"strings"
)

type reply struct {
	SystemMessage string     `json:"systemMessage,omitempty"`
	Specific      *modelNote `json:"hookSpecificOutput,omitempty"`
}

type modelNote struct {
	Event string `json:"hookEventName"`
	Text  string `json:"additionalContext"`
}

// Pass returns what to print on standard output for a call that may run: a
// notice for the user and advice for the model, either of which may be empty.
//
// It never holds a decision, since "allow" would skip the user's own permission
// prompt. Cursor may reject an answer that has none, so it is told nothing here.
// A refusal needs no reply: all four agents take exit 2 with text on stderr.
func Pass(agent, notice, advice string) []byte {
	r := reply{SystemMessage: notice}
	switch agent {
	case "claude", "codex":
		if advice != "" {
			r.Specific = &modelNote{Event: "PreToolUse", Text: advice}
		}
	case "gemini": // its BeforeTool event has no channel to the model
		r.SystemMessage = strings.TrimSpace(notice + "\n" + advice)
	default:
		return nil
	}
	if r == (reply{}) {
		return nil
	}
	data, _ := json.Marshal(r) // strings always encode
	return append(data, '\n')
}
