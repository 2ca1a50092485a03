package waiver

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"time"

	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/textfile"
	"prevent/engine/plumbing/yamlfile"
)

// EntriesPath holds the waivers of findings beside which no comment can stand.
const EntriesPath = ".prevent/waivers.yaml"

// Entry waives the finding that has its ID. Detector and File are for the reader.
type Entry struct {
	ID       string `yaml:"id"`
	Detector string `yaml:"detector"`
	File     string `yaml:"file"`
	// Commit is set for a finding in history, which a check of the files does not see.
	Commit string `yaml:"commit,omitempty"`
	// Message, if set, ends the waiver once the finding says anything else.
	Message string `yaml:"message,omitempty"`
	Reason  string `yaml:"reason"`
	Until   string `yaml:"until,omitempty"`

	Line int `yaml:"-"`
}

// ReadEntries returns a tree's entries. An error names the file and the line.
func ReadEntries(tree fs.FS) ([]Entry, error) {
	data, err := fs.ReadFile(tree, EntriesPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	_, entries, err := parseEntries(data)
	return entries, err
}

func parseEntries(data []byte) (*yaml.Node, []Entry, error) {
	root, err := yamlfile.Parse(EntriesPath, data)
	if err != nil {
		return nil, nil, err
	}
	if root.Kind == yaml.MappingNode && len(root.Content) == 0 {
		return &yaml.Node{Kind: yaml.SequenceNode}, nil, nil
	}
	var entries []Entry
	if err := yamlfile.Decode(root, &entries); err != nil || len(entries) != len(root.Content) {
		if err == nil {
			err = yamlfile.Errorf(root, "this must be a list of waivers, with no empty item")
		}
		return nil, nil, yamlfile.Place(EntriesPath, err)
	}
	for i, node := range root.Content {
		entry := &entries[i]
		entry.Line = node.Line
		switch {
		case entry.ID == "" || entry.Reason == "":
			err = yamlfile.Errorf(node, "a waiver needs an id and a reason")
		case entry.Until != "" && !IsDate(entry.Until):
			err = yamlfile.Errorf(yamlfile.At(node, "until"), "until is %q, and not a date written as YYYY-MM-DD", entry.Until)
		}
		if err != nil {
			return nil, nil, yamlfile.Place(EntriesPath, err)
		}
	}
	return root, entries, nil
}

// IsDate reports whether text is a day, as YYYY-MM-DD.
func IsDate(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}

// withEntry returns the entries' file with one more, which replaces any for the same finding. Comments stay.
func withEntry(data []byte, entry Entry) ([]byte, error) {
	root, entries, err := parseEntries(data)
	if err != nil {
		return nil, err
	}
	node := &yaml.Node{}
	if err := node.Encode(entry); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(entries, func(old Entry) bool { return old.ID == entry.ID }); i >= 0 {
		node.HeadComment, root.Content[i] = root.Content[i].HeadComment, node
	} else {
		root.Content = append(root.Content, node)
	}
	root.Style = 0
	var out bytes.Buffer
	if len(entries) == 0 && textfile.Decode(data) == "" {
		out.WriteString("# Waivers for findings beside which no comment can stand. `prevent waivers` lists all waivers.\n")
	}
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err = encoder.Encode(root)
	return out.Bytes(), err
}
