// Package owners says who owns a file, by the repository's CODEOWNERS.
package owners

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hmarr/codeowners"

	"prevent/engine/plumbing/textfile"
)

// places are where GitHub and GitLab look. The first that exists counts.
var places = []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}

var (
	// sectionHeading is GitLab's: "[Name]", "^[Name]" or "[Name][2]", then the section's default owners.
	sectionHeading = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\^?\[([^\]]+)\](?:\[\d+\])?(\s.*)?$`) })
	// The library refuses a pattern with a character such as those of app/[id]/. "?" matches it in its place.
	refused = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\?[^\w*?./@+()\\\s-]`) })
)

// File is a CODEOWNERS file. The nil File gives nothing an owner.
type File struct {
	// Faults name the lines that could not be read, which count for nothing.
	Faults []string

	// sections are by name. In each, the last rule that matches gives owners.
	sections map[string]codeowners.Ruleset
}

// Read returns a tree's CODEOWNERS, or nil.
func Read(tree fs.FS) *File {
	for _, name := range places {
		if data, err := fs.ReadFile(tree, name); err == nil {
			return parse(name, textfile.Decode(data))
		}
	}
	return nil
}

func parse(name, text string) *File {
	f := &File{sections: map[string]codeowners.Ruleset{}}
	section, defaults := "", []codeowners.Owner(nil)
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		heading := sectionHeading().FindStringSubmatch(line)
		if heading != nil {
			line = "*" + heading[2]
		}
		rule, err := parseRule(line)
		switch {
		case err != nil:
			f.Faults = append(f.Faults, fmt.Sprintf("%s:%d gives no owner: %s", name, i+1, strings.TrimPrefix(err.Error(), "line 1: ")))
		case heading != nil:
			section, defaults = strings.ToLower(heading[1]), rule.Owners
		default:
			if len(rule.Owners) == 0 {
				rule.Owners = defaults
			}
			f.sections[section] = append(f.sections[section], rule)
		}
	}
	return f
}

func parseRule(line string) (codeowners.Rule, error) {
	if line[0] == '!' {
		return codeowners.Rule{}, errors.New("a pattern cannot start with an exclamation mark")
	}
	line, _, _ = strings.Cut(strings.ReplaceAll(line, "\t", " "), " #")
	// Hosts differ in what an owner may look like, so each is kept as it is written.
	asWritten := codeowners.OwnerMatchFunc(func(name string) (codeowners.Owner, error) {
		if !strings.Contains(name, "@") {
			return codeowners.Owner{}, codeowners.ErrNoMatch
		}
		return codeowners.Owner{Value: name}, nil
	})
	rules, err := codeowners.ParseFile(strings.NewReader(refused().ReplaceAllString(line, "?")), codeowners.WithOwnerMatchers([]codeowners.OwnerMatcher{asWritten}))
	if err != nil {
		return codeowners.Rule{}, err
	}
	if len(rules) == 0 || rules[0].RawPattern() == "/" { // the library cannot match against a lone slash
		return codeowners.Rule{}, errors.New("its pattern matches no file")
	}
	return rules[0], nil
}

// Of returns a path's owners as the file writes them, sorted.
func (f *File) Of(path string) []string {
	names := []string{}
	if f == nil {
		return names
	}
	for _, rules := range f.sections {
		if rule, err := rules.Match(path); err == nil && rule != nil {
			for _, owner := range rule.Owners {
				names = append(names, owner.Value)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
