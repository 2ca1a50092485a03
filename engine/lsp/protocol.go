package lsp

import (
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"prevent/engine/contract"
	"prevent/engine/source"
)

// These are the few parts of the Language Server Protocol that the server uses, under its own names.

// position counts from 0, and its character in UTF-16 code units.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

func (p position) after(other position) bool {
	return p.Line > other.Line || p.Line == other.Line && p.Character > other.Character
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

func (s span) touches(other span) bool { return !s.Start.after(other.End) && !other.Start.after(s.End) }

type location struct {
	URI   string `json:"uri"`
	Range span   `json:"range"`
}

type severity int

const (
	severityError severity = iota + 1
	severityWarning
	severityInformation
)

type diagnostic struct {
	Range    span      `json:"range"`
	Severity severity  `json:"severity"`
	Code     string    `json:"code,omitempty"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
	Related  []related `json:"relatedInformation,omitempty"`
}

type related struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

type published struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type textEdit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}

type codeAction struct {
	Title       string       `json:"title"`
	Kind        string       `json:"kind"`
	Diagnostics []diagnostic `json:"diagnostics"`
	IsPreferred bool         `json:"isPreferred"`
	Edit        struct {
		Changes map[string][]textEdit `json:"changes"`
	} `json:"edit"`
}

type hover struct {
	Contents struct {
		Kind  string `json:"kind"`
		Value string `json:"value"`
	} `json:"contents"`
}

// params holds those of every method that the server takes.
type params struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Version int    `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
	ContentChanges []struct {
		Text string `json:"text"`
	} `json:"contentChanges"`
	Position position `json:"position"`
	Range    span     `json:"range"`

	RootURI          string `json:"rootUri"`
	WorkspaceFolders []struct {
		URI string `json:"uri"`
	} `json:"workspaceFolders"`
	InitializationOptions struct {
		Trusted bool `json:"trusted"`
	} `json:"initializationOptions"`
}

// capabilities ask for the whole text with each change.
const capabilities = `{"textDocumentSync": {"openClose": true, "change": 1, "save": true}, "hoverProvider": true,
	"codeActionProvider": {"codeActionKinds": ["quickfix"]}}`

// pathOf returns the file that a URI names, or "".
func pathOf(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" {
		return ""
	}
	if onDrive := strings.TrimPrefix(parsed.Path, "/"); filepath.VolumeName(onDrive) != "" {
		return filepath.Clean(onDrive)
	}
	if parsed.Host != "" && parsed.Host != "localhost" {
		return filepath.Clean("//" + parsed.Host + parsed.Path)
	}
	return filepath.Clean(parsed.Path)
}

func uriOf(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// positionOf takes a line and a column as a finding counts them.
func positionOf(file *source.File, line, column int) position {
	text := []rune(file.LineText(line))
	return position{max(line-1, 0), len(utf16.Encode(text[:max(0, min(column-1, len(text)))]))}
}

// lineFrom spans a line from a column, or from its first code for column 0, to its end.
func lineFrom(file *source.File, line, column int) span {
	line = max(line, 1)
	text := file.LineText(line)
	if column == 0 {
		column = 1 + len(text) - len(strings.TrimLeft(text, " \t"))
	}
	return span{positionOf(file, line, column), positionOf(file, line, len(text)+1)}
}

func textEdits(file *source.File, edits []contract.Edit) (all []textEdit) {
	for _, e := range edits {
		all = append(all, textEdit{span{positionOf(file, e.Line, e.Column), positionOf(file, e.EndLine, e.EndColumn)}, e.Text})
	}
	return all
}
