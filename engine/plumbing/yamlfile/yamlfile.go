// Package yamlfile reads the YAML that people write, strictly: an unknown key
// or a wrong type is an error that starts with the file and line.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/textfile"
)

// maxNodes bounds a document with its aliases expanded, which stops an alias bomb.
const maxNodes = 200_000

// Error is a fault at a line of a file. File is empty until Place fills it in.
type Error struct {
	File    string
	Line    int
	Message string
}

func (e *Error) Error() string {
	if e.File == "" {
		return fmt.Sprintf("line %d: %s", e.Line, e.Message)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Errorf returns an Error at node's line.
func Errorf(node *yaml.Node, format string, args ...any) error {
	return &Error{Line: max(node.Line, 1), Message: fmt.Sprintf(format, args...)}
}

// Place makes err start with the file, and the line where it has one.
func Place(file string, err error) error {
	if err == nil {
		return nil
	}
	var placed *Error
	if !errors.As(err, &placed) {
		placed = fromLibrary(err)
	}
	if placed.File != "" {
		return placed
	}
	return &Error{File: file, Line: placed.Line, Message: placed.Message}
}

// fromLibrary takes the line out of the YAML library's message, its only record of it.
func fromLibrary(err error) *Error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if typeErr := (*yaml.TypeError)(nil); errors.As(err, &typeErr) {
		message = typeErr.Errors[0]
	}
	if m := regexp.MustCompile(`(?s)^line (\d+): (.*)`).FindStringSubmatch(message); m != nil {
		line, _ := strconv.Atoi(m[1])
		return &Error{Line: line, Message: m[2]}
	}
	return &Error{Line: 1, Message: message}
}

// Read decodes a file into out, a pointer. Keys that the file lacks keep the values that out has.
func Read(file string, data []byte, out any) error {
	root, err := Parse(file, data)
	if err != nil {
		return err
	}
	return Place(file, Decode(root, out))
}

// Parse returns the root of a file's one document, with aliases replaced by
// what they name. An empty file is an empty mapping.
func Parse(file string, data []byte) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(textfile.Decode(data)))
	root := &yaml.Node{Kind: yaml.MappingNode, Tag: "!!map", Line: 1}
	for found := false; ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			budget := maxNodes
			return root, Place(file, expand(root, &budget))
		case err != nil:
			return nil, Place(file, err)
		case isNull(document.Content[0]):
		case found:
			return nil, Place(file, Errorf(&document, "a second YAML document; this file holds one"))
		default:
			root, found = document.Content[0], true
		}
	}
}

func expand(node *yaml.Node, budget *int) error {
	if *budget--; *budget < 0 {
		return Errorf(node, "more than %d values once aliases are expanded", maxNodes)
	}
	for i, child := range node.Content {
		if child.Kind == yaml.AliasNode {
			node.Content[i] = child.Alias
		}
		if err := expand(node.Content[i], budget); err != nil {
			return err
		}
	}
	return nil
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }

// Unknown words the error for a name that is not among known, with the nearest one:
// `unknown rung "ratchetd"; did you mean "ratcheted"?`.
func Unknown(what, name string, known []string) string {
	message := fmt.Sprintf("unknown %s %q", what, name)
	nearest, distance := "", len(name)/3+2
	for _, candidate := range known {
		if d := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate)); d < distance {
			nearest, distance = candidate, d
		}
	}
	switch {
	case nearest != "":
		return fmt.Sprintf("%s; did you mean %q?", message, nearest)
	case len(known) > 0 && len(known) <= 12:
		return message + "; choose from " + strings.Join(known, ", ")
	}
	return message
}
