package agent

import (
	"encoding/json"
	"strings"
)

// reply has the keys of every agent's answer. Some reject a key that they do not know, so each gets only its own.
type reply struct {
	SystemMessage string `json:"systemMessage,omitempty"`
	verdict
	Specific *specific `json:"hookSpecificOutput,omitempty"`

	CursorPermission string `json:"permission,omitempty"`
	UserMessage      string `json:"user_message,omitempty"`
	AgentMessage     string `json:"agent_message,omitempty"`
	Followup         string `json:"followup_message,omitempty"`
}

type specific struct {
	Event   string `json:"hookEventName"`
	Context string `json:"additionalContext,omitempty"`
	verdict
}

type verdict struct {
	Permission       string `json:"permissionDecision,omitempty"`
	PermissionReason string `json:"permissionDecisionReason,omitempty"`
	Decision         string `json:"decision,omitempty"`
	Reason           string `json:"reason,omitempty"`
}

const beforeTool = "PreToolUse"

func (r reply) bytes() []byte {
	if r == (reply{}) {
		return nil
	}
	data, _ := json.Marshal(r) // strings always encode
	return append(data, '\n')
}

// twice is for Copilot, whose command line reads a verdict at the top, while VS Code reads it below.
func twice(event string, v verdict) reply {
	return reply{verdict: v, Specific: &specific{Event: event, verdict: v}}
}

// Pass returns what to print on standard output for a call that may run: a
// notice for the user and advice for the model, either of which may be empty.
//
// It never holds a decision, since "allow" would skip the user's own permission
// prompt. Cursor may reject an answer that has none, so it is told nothing here.
func (c Call) Pass(notice, advice string) []byte {
	r := reply{SystemMessage: notice}
	switch c.Agent {
	case "claude", "codex", "copilot":
		if advice != "" {
			r.Specific = &specific{Event: beforeTool, Context: advice}
		}
	case "gemini": // its BeforeTool event has no channel to the model
		r.SystemMessage = strings.TrimSpace(notice + "\n" + advice)
	default:
		return nil
	}
	return r.bytes()
}

// Refuse returns what to print beside exit 2 and the reason on standard error, which are enough for all but Copilot.
func (c Call) Refuse(reason string) []byte {
	if c.Agent != "copilot" {
		return nil
	}
	return twice(beforeTool, verdict{Permission: "deny", PermissionReason: reason}).bytes()
}

// Ask returns the answer that puts the call to the user, or nil where the agent could let it run unasked.
func (c Call) Ask(question, advice string) []byte {
	v := verdict{Permission: "ask", PermissionReason: question}
	switch {
	case c.Agent == "claude" && c.mode != "bypassPermissions" && c.mode != "dontAsk":
		return reply{Specific: &specific{Event: beforeTool, verdict: v}}.bytes()
	case c.Agent == "copilot":
		return twice(beforeTool, v).bytes()
	case c.Agent == "cursor" && c.event == "beforeShellExecution":
		return reply{CursorPermission: "ask", UserMessage: question, AgentMessage: advice}.bytes()
	}
	return nil
}

// Resume returns the answer at the end of a turn: a notice for the user, and a task for the agent. Either may be empty.
func (c Call) Resume(notice, task string) []byte {
	if task == "" {
		return c.Pass(notice, "")
	}
	r := reply{verdict: verdict{Decision: "block", Reason: task}}
	switch c.Agent {
	case "cursor":
		return reply{Followup: task}.bytes()
	case "copilot":
		r = twice("Stop", r.verdict)
	}
	r.SystemMessage = notice
	return r.bytes()
}
