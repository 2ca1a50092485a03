package lockfile

import (
	"strings"
)

// A yarnEntry is an unindented header and the fields right below it. Yarn 1
// writes `version "1.0.0"` and Yarn 2 and later `version: 1.0.0`; the rest of
// the layout is the same.
type yarnEntry struct {
	descriptor  string // the header's first, or the resolution where there is one
	version     string
	line        int
	fieldIndent int
}

func readYarn(text string) ([]Package, *Error) {
	var entries []yarnEntry
	for l := range lines(text) {
		switch {
		case l.indent == 0 && strings.HasPrefix(l.text, "? "): // YAML's form for a very long key
			entries = append(entries, newYarnEntry(l.text[2:], l.number))
		case l.indent == 0 && l.text[0] == ':' && len(entries) > 0:
			entries[len(entries)-1].take(line{l.number, 2, strings.TrimSpace(l.text[1:])})
		case l.indent == 0 && strings.HasSuffix(l.text, ":"):
			entries = append(entries, newYarnEntry(strings.TrimSuffix(l.text, ":"), l.number))
		case l.indent > 0 && len(entries) > 0:
			entries[len(entries)-1].take(l)
		default:
			return nil, l.unexpected("Yarn")
		}
	}
	if len(entries) == 0 && !strings.Contains(text, "yarn lockfile v1") {
		return nil, errorAt(1, "the file is empty")
	}
	return yarnPackages(entries)
}

func newYarnEntry(header string, line int) yarnEntry {
	first, _, _ := strings.Cut(header, ",")
	return yarnEntry{descriptor: scalar(first), line: line}
}

func (e *yarnEntry) take(l line) {
	if l.text == "" {
		return
	}
	if e.fieldIndent == 0 {
		e.fieldIndent = l.indent
	}
	if l.indent != e.fieldIndent {
		return
	}
	key, value, _ := strings.Cut(l.text, " ")
	switch strings.Trim(key, `":`) {
	case "version":
		e.version = scalar(value)
	case "resolution":
		e.descriptor = scalar(value)
	}
}

func yarnPackages(entries []yarnEntry) ([]Package, *Error) {
	packages := make([]Package, 0, len(entries))
	for _, e := range entries {
		if e.descriptor == "__metadata" {
			continue
		}
		name, spec, _ := splitSpec(e.descriptor)
		if IsLocal(spec) {
			continue
		}
		if name == "" || e.version == "" {
			return nil, errorAt(e.line, "an entry without a name or a version")
		}
		if target, ok := strings.CutPrefix(spec, "npm:"); ok {
			name = aliased(name, target)
		}
		packages = append(packages, Package{name, versionIn(e.version), e.line})
	}
	return packages, nil
}

// aliased returns the package that "name@npm:target" installs. The target is
// a range of name itself, or another package with or without a range.
func aliased(name, target string) string {
	target, _, _ = strings.Cut(target, "::")
	other, _, hasRange := splitSpec(target)
	if hasRange || other != "" && !strings.ContainsAny(other[:1], "0123456789^~<>=*") {
		return other
	}
	return name
}
