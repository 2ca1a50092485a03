package source

import "strings"

// skim is what a file's lines tell of its exports, without parsing it.
type skim struct {
	// declared are the names that a line begins by declaring and exporting.
	declared map[string]bool
	// passesOn says that it may pass another module on entire.
	passesOn bool
}

func (f *File) declaresExport(name string) bool { return Derived(f, skimExports).declared[name] }

func skimExports(f *File) *skim {
	s, inComment := &skim{declared: map[string]bool{}, passesOn: strings.Contains(f.Text, "require(")}, false
	for line := range strings.Lines(f.Text) {
		if rest, exported := strings.CutPrefix(line, "export "); exported && !inComment {
			for _, keyword := range []string{"const ", "function ", "async function ", "class "} {
				if declared, ok := strings.CutPrefix(rest, keyword); ok {
					s.declared[declared[:max(0, strings.IndexAny(declared, " (<:="))]] = true
				}
			}
		}
		if strings.IndexByte(line, '*') >= 0 {
			s.passesOn = s.passesOn || strings.Contains(line, "export *") || strings.Contains(line, "export*")
			if opened, closed := strings.LastIndex(line, "/*"), strings.LastIndex(line, "*/"); opened != closed {
				inComment = opened > closed
			}
		}
	}
	delete(s.declared, "")
	return s
}
